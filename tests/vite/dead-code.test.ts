import { parseAst } from 'vite';
import { expect, test } from 'vitest';
import { findDeadCode } from '../../src/vite/dead-code.js';

const LIBRARY = `
  class Ray { cast() { return 'ray'; } }
  class Line { constructor() { this.isLine = true; } }
  class Mesh {
    constructor() { this.isMesh = true; this.spare = function () { return 'spare'; }; }
    get size() { return 'size'; }
    pick() { return new Ray().cast(); }
    draw() { return this['inner'](); }
    inner() {
      if (this.isLine === true || this.isPoint) return new Line();
      if (this.isMesh) return 'mesh';
    }
  }
  Ray.prototype.far = 'far';
  globalThis.marker = 'marker';
`;

function deadParts(properties) {
  const uses = { variables: new Set(['Mesh']), properties: new Set(properties), truths: [] };
  return findDeadCode(LIBRARY, parseAst(LIBRARY), uses).map(([{ start, end }]) =>
    LIBRARY.slice(start, end).slice(0, 10),
  );
}

test('methods that nothing names are dead, with the classes and branches that only they lead to', () => {
  expect(deadParts(['draw']).sort()).toEqual(
    ['class Ray ', 'class Line', 'Ray.protot', 'this.spare', 'pick() { r', 'return new'].sort(),
  );
});

test('a name or a flag that outside code has keeps all that it reaches', () => {
  expect(deadParts(['draw', 'pick', 'spare', 'isPoint'])).toEqual([]);
});
