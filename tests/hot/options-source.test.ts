import { parseAst } from 'vite';
import { describe, expect, test } from 'vitest';
import { OptionsEvaluator } from '../../src/hot/options-evaluator.js';
import { whyRunAgain } from '../../src/hot/page-edits.js';
import { splitModule } from '../../src/vite/hot/options-source.js';
import { instrumentModule } from '../../src/vite/hot/write.js';

const split = (code) => splitModule(code, parseAst(code) as any)!;
const optionsModule = (code) => ({
  ...split(code).source,
  file: 'main.js',
  sourceMap: '',
  imports: () => ({}),
  meta: { url: 'main.js' },
});

/** Runs a module as the page would, then makes each edit in turn. `effects` counts the calls of `effect`. */
function edited(code, ...edits) {
  let evaluator!: OptionsEvaluator;
  let remake: () => any;
  let effects = 0;
  const hot = (_, first, scope) => {
    evaluator = new OptionsEvaluator(first, scope);
    const create = (site, inner, make, options) => {
      remake = () => evaluator.options(site, inner);
      return make(options);
    };
    return { create };
  };
  const body = String(instrumentModule(code, 'main.js', split(code)))
    .replace(/\nimport .*|export /g, '')
    .replaceAll('import.meta.hot', '({ accept() {} })');
  const given = { __tickstageHot: hot, __tickstageModule: optionsModule(code), createGame: (options) => options };
  const page = { effect: () => ++effects, document: { make: () => ++effects } };
  new Function(...Object.keys({ ...given, ...page }), body)(...Object.values({ ...given, ...page }));
  for (let at = 0, latest = code; at < edits.length; at += 2) {
    expect(latest).toContain(edits[at]);
    latest = latest.replace(edits[at], edits[at + 1]);
    const reason = whyRunAgain(evaluator.first, evaluator.latest, optionsModule(latest));
    if (reason) return reason;
    evaluator.update(optionsModule(latest));
  }
  return { options: remake!(), effects };
}

test.each([
  ['a constant', 'const a = 1, b = a + 10; createGame({ b });', { b: 12 }, 0],
  ['a function', 'const game = createGame({ b: f() }); function f() { const a = 1; return a; }', { b: 2 }, 0],
  ['an argument in parentheses', 'const a = 1; createGame(({ a }),);', { a: 2 }, 0],
  [
    'beside an unedited effect',
    'const hud = effect(); const a = 1; createGame({ a, hud }); effect();',
    { a: 2, hud: 1 },
    2,
  ],
  ['beside the page', 'const a = 1; const el = document.make(a); createGame({ a, el });', { a: 2, el: 1 }, 1],
  [
    'a function that uses the page',
    'const f = () => document.make(); const a = 1; const el = f(a); createGame({ a, el });',
    { a: 2, el: 1 },
    1,
  ],
  [
    'a list that is filled',
    'const a = 1; const l = []; for (let i = 0; i < a; i++) l.push(i); createGame({ l });',
    { l: [0, 1] },
    0,
  ],
  ['a let that is never assigned', 'let a = 1; createGame({ a });', { a: 2 }, 0],
  [
    "a factory's local",
    'function make(seed) { const a = 1; const o = { a, seed }; return createGame(o); } make(7);',
    { a: 2, seed: 7 },
    0,
  ],
  ['a name that an argument hides', 'const a = 1; const b = a; ((a) => createGame({ a, b }))(7);', { a: 7, b: 2 }, 0],
])('%s takes an edit', (_, code, options, effects) => {
  expect(edited(code, 'a = 1', 'a = 2')).toEqual({ options, effects });
});

test.each([
  ['what follows the call', 'createGame({}); effect(1);', 'runs only once, at `effect(2);`'],
  ['what only the page uses', 'const a = 1, b = a; createGame({}); effect(b);', '`b` was edited in main.js'],
  ['what the page uses through another name', 'const a = 1; const b = a; createGame({}); effect(b);', '`a` was'],
  ['a variable that is assigned', 'let a = 1; createGame({ f() { a++; } });', 'at `let a = 2;`'],
  ['the rest of a factory', 'function make() { const game = createGame({}); effect(1); } make();', 'function make()'],
  ['a local of the page', 'function make() { const a = 1; createGame({}); effect(a); } make();', '`a` was'],
  ['an effect that has a name', 'const hud = effect(1); createGame({});', '`hud` was'],
  ['an effect on a list', 'const l = []; effect(l, 1); createGame({});', 'at `effect(l, 2);`'],
  ['an export', 'export const a = 1; createGame({});', '`a` was'],
])('an edit to %s reloads the page, and says why', (_, code, reason) => {
  expect(edited(code, '1', '2')).toContain(reason);
});

describe.each([
  ['at the top', '/*top*/ export function make() { return createGame({ /*use*/ }); } make(); effect();'],
  ['in a factory', 'export function make() { /*top*/ return createGame({ /*use*/ }); } make(); effect();'],
])('%s', (_, code) => {
  test.each([
    'const a = 1;',
    'let a = 1;',
    'const { a } = { a: 1 };',
    'const b = 1; const a = Math.abs(b);',
    'function f() { return 1; } const a = f();',
    'class C { n = 1; } const a = new C().n;',
    'const l = []; for (const n of [1]) l.push(n); const a = l[0];',
    'const a = 1; const f = () => { let a; a = 5; };',
  ])('%s can be added, changed, used, left unused and deleted', (added) => {
    const changed = added.replace('1', '2');
    const edits = ['/*top*/', added, added, changed, '/*use*/', 'a, z: 0'];
    expect(edited(code, ...edits)).toEqual({ options: { a: 2, z: 0 }, effects: 1 });
    expect(edited(code, ...edits, 'a, z: 0', '', changed, '')).toEqual({ options: {}, effects: 1 });
    expect(edited(code.replace('/*top*/', added), '/*use*/', 'a')).toEqual({ options: { a: 1 }, effects: 1 });
  });
});

test.each([
  ['a comment', '{ const', '{ /* why */ const'],
  ['layout', 'effect("a")', 'effect(\n"a",\n)'],
  ['quotes', '"a"', "'a'"],
  ['a new export', 'function', 'export const b = 1; function'],
  ['an unused import', 'function', 'import b from "b"; function'],
])('%s changes nothing', (_, from, to) => {
  const code = 'function make() { const game = createGame({}); effect("a"); } make();';
  expect(edited(code, from, to)).toEqual({ options: {}, effects: 1 });
});

test('the first use of what the page has made does not make it again', () => {
  const code = 'const hud = effect(); createGame({ }); effect(hud);';
  expect(edited(code, '{ }', '{ hud }')).toEqual({ options: { hud: 1 }, effects: 2 });
});

test('the first use of a constant follows the edits that were made while it was unused', () => {
  const code = 'const a = 1; const b = a * 10; const c = b + 1; createGame({ a });';
  expect(edited(code, 'a = 1', 'a = 2', '{ a }', '{ c }')).toEqual({ options: { c: 21 }, effects: 0 });
});

test('a definition that nothing uses yet changes nothing', () => {
  const result = edited('createGame({}); effect();', 'createGame', 'const Coin = defineObject({});\ncreateGame');
  expect(result).toEqual({ options: {}, effects: 1 });
});

test('a line that filled a list can be taken out', () => {
  const result = edited('const l = [1]; l.push(2); createGame({ l });', 'l.push(2);', '');
  expect(result).toEqual({ options: { l: [1] }, effects: 0 });
});
