import { createGame, defineObject, definePlugin, type PluginEvents, withTypes } from 'tickstage';
import { expectTypeOf, test } from 'vitest';

const Kite = defineObject({ name: 'kite', vars: { colour: 0 } });
const wind = definePlugin({
  name: 'wind',
  state: { strength: 0 },
  local: { shown: true },
  instanceState: { sail: 1 },
  roomState: { sheltered: false },
  events: { gust: { by: 0 } },
  setup({ state, local, stateOf, roomState, command, emit, draw, on }) {
    expectTypeOf(state).toEqualTypeOf<{ strength: number }>();
    expectTypeOf(local.shown).toEqualTypeOf<boolean>();
    expectTypeOf(roomState().sheltered).toEqualTypeOf<boolean>();
    on('create', (me) => expectTypeOf(stateOf(me).sail).toBeNumber());
    draw({ each: Kite }, (_, me) => expectTypeOf(me.vars.colour).toBeNumber());
    draw({ each: 'all' }, (gfx, me) => gfx.circle(me.x, me.y, 1));
    // @ts-expect-error: no such event.
    emit('calm');
    // @ts-expect-error: wrong field.
    emit('gust', { by: 'much' });
    // @ts-expect-error: no such hook.
    on('step', () => {});
    return { gust: command('gust', (by: number) => (state.strength += by)) };
  },
});

test('game.plugin gives what setup returned', () => {
  const { gust } = createGame({ objects: [], plugins: [wind] }).plugin(wind);
  expectTypeOf(gust).toEqualTypeOf<(by: number) => number | undefined>();
});

test("a typed game knows a plugin's events", () => {
  const typed = withTypes<{ events: PluginEvents<typeof wind> | { type: 'hit' } }>();
  typed.defineObject({
    name: 'sail',
    on: { 'wind.gust': (_, event) => void expectTypeOf(event.by).toEqualTypeOf<number>() },
  });
  // @ts-expect-error: no such event.
  typed.defineObject({ name: 'sail', on: { 'wind.calm': () => {} } });
  typed
    .createGame({ objects: [], plugins: [wind] })
    .plugin(wind)
    .gust(1);
});

test("a typed game's plugins know its globals, and a function that makes a plugin is none", () => {
  const typed = withTypes<{ globals: { gold: number } }>();
  typed.definePlugin({
    name: 'tax',
    setup({ game }) {
      expectTypeOf(game.globals.gold).toBeNumber();
      // @ts-expect-error: no such global.
      game.globals.glod;
    },
  });
  // @ts-expect-error: not called.
  createGame({ objects: [] }).plugin(() => wind);
});
