import { parseAst } from 'vite';
import { expect, test } from 'vitest';
import { Cook } from '../../src/hot/cook.js';
import { cutOptions } from '../../src/vite/hot/cut.js';
import { watchedCode } from '../../src/vite/hot/write.js';

const cutting = (code) => cutOptions(code, parseAst(code) as any)!;
const recipe = (code) => ({ ...cutting(code).cut, file: 'main.js', imports: () => ({}), meta: {} });

/** Runs a module as the page would, then edits it. `effects` counts the calls of `effect`. */
function edited(code, from, to) {
  let cook: Cook;
  let remake: () => any;
  let effects = 0;
  const hot = (_, first, scope) => {
    cook = new Cook(first, scope);
    const create = (site, inner, make, options) => {
      remake = () => cook.options(site, inner);
      return make(options);
    };
    return { create };
  };
  const body = watchedCode(code, 'main.js', cutting(code))
    .replace(/\nimport .*/g, '')
    .replaceAll('import.meta.hot', '({ accept() {} })');
  const given = { __tickstageHot: hot, __tickstageRecipe: recipe(code), createGame: (options) => options };
  const page = { effect: () => ++effects, document: { make: () => ++effects } };
  new Function(...Object.keys({ ...given, ...page }), body)(...Object.values({ ...given, ...page }));
  expect(code).toContain(from);
  return cook!.learn(recipe(code.replace(from, to))) ? { options: remake!(), effects } : 'reloads the page';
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
  ['what follows the call', 'createGame({}); effect(1);'],
  ['what only the page uses', 'const a = 1; createGame({}); effect(a);'],
  ['a variable that is assigned', 'let a = 1; createGame({ f() { a++; } });'],
  ['the rest of a factory', 'function make() { const game = createGame({}); effect(1); } make();'],
])('an edit to %s reloads the page', (_, code) => {
  expect(edited(code, '1', '2')).toBe('reloads the page');
});

test('a definition that nothing uses yet changes nothing', () => {
  const result = edited('createGame({}); effect();', 'createGame', 'const Coin = defineObject({});\ncreateGame');
  expect(result).toEqual({ options: {}, effects: 1 });
});

test('a line that filled a list can be taken out', () => {
  const result = edited('const l = [1]; l.push(2); createGame({ l });', 'l.push(2);', '');
  expect(result).toEqual({ options: { l: [1] }, effects: 0 });
});
