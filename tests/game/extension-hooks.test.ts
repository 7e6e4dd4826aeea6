import { createGame, defineObject, definePlugin, record, recordingOf } from 'tickstage';
import { inspectGame } from 'tickstage/inspection';
import { checkCustomEvent, checkKeys, cloneData, equalData, hashText, isInstance } from 'tickstage/utils';
import { expect, test } from 'vitest';

const Thing = defineObject({ name: 'thing' });

test('settled$ emits after each step and load, and seeking tells a plugin those that a seek passes', () => {
  const seenByPlugin: unknown[] = [];
  const follower = definePlugin({
    name: 'follower',
    setup: ({ game }) => void game.settled$.subscribe(() => seenByPlugin.push([game.stepCount, game.seeking])),
  });
  const game = createGame({ objects: [], plugins: [follower] });
  game.start();
  const recording = record(game);
  game.step(3);
  const seen: unknown[] = [];
  game.settled$.subscribe(() => seen.push([game.stepCount, game.seeking]));
  recording.seek(2);
  expect(seen.splice(0)).toEqual([[2, false]]);
  expect(seenByPlugin).toContainEqual([1, true]);
  game.step();
  game.load(game.save());
  expect(seen).toEqual([
    [3, false],
    [3, false],
  ]);
});

test('recordingOf finds the running recording, and starts none', () => {
  const game = createGame({ objects: [] });
  expect(recordingOf(game)).toBeUndefined();
  const recording = record(game);
  expect(recordingOf(game)).toBe(recording);
  recording.stop();
  expect(recordingOf(game)).toBeUndefined();
});

test('events$ has what an instance is sent, and completes with it', () => {
  const game = createGame({ objects: [Thing] });
  const me = game.spawn(Thing);
  const seen: string[] = [];
  me.events$.subscribe({ next: ({ type }) => seen.push(type), complete: () => seen.push('complete') });
  me.send({ type: 'poke' });
  game.step(2);
  me.destroy();
  expect([seen[0], seen.includes('step'), seen.at(-1)]).toEqual(['poke', false, 'complete']);
});

test('checkSaved fits vars by what describeSaved wrote, also for a child, or refuses the save', () => {
  const gameOf = (items: string[]) => {
    const Holder = defineObject({
      name: 'holder',
      vars: { item: 0 },
      describeSaved: () => items,
      checkSaved(vars, _id, then) {
        vars.item = items.indexOf(then[vars.item]);
        if (vars.item < 0) throw new Error('That item is gone.');
      },
    });
    const Child = defineObject({ name: 'child', parent: Holder });
    const game = createGame({ objects: [Holder, Child] });
    game.spawn(Child);
    return game;
  };
  const [old, reordered, lacking] = [gameOf(['axe']), gameOf(['bow', 'axe']), gameOf(['bow'])];
  expect(old.hash()).toBe(reordered.hash());
  reordered.load(old.save());
  expect(reordered.all()[0].vars.item).toBe(1);
  expect(() => lacking.load(old.save())).toThrow('That item is gone.');
  expect(lacking.all()[0].vars.item).toBe(0);
  expect(() => defineObject({ name: 'bad', checkSaved: 1 as any })).toThrow('checkSaved of Object "bad"');
});

test('a game has one inspection at a time, which hears it in Node', () => {
  const game = createGame({ objects: [] });
  const life = new AbortController();
  const heard: unknown[] = [];
  inspectGame(game, life.signal).broadcasts$.subscribe((notice) => heard.push([notice.tag, notice.heard]));
  expect(() => inspectGame(game, new AbortController().signal)).toThrow('has an inspector already');
  game.broadcast('bell');
  life.abort();
  game.broadcast('bell');
  expect(heard).toEqual([['bell', false]]);
  expect(() => inspectGame(game, life.signal)).toThrow('AbortSignal');
  expect(inspectGame(game, new AbortController().signal).game).toBe(game);
});

test("a page's values cannot call a command", () => {
  const meddler = definePlugin({
    name: 'meddler',
    state: { count: 0 },
    setup({ state, command, inspect }) {
      const add = command('add', () => state.count++);
      inspect({ values: () => ({ count: add() }) });
    },
  });
  const game = createGame({ objects: [], plugins: [meddler] });
  const [plugin] = inspectGame(game, new AbortController().signal).plugins();
  expect(plugin.values).toThrow('"values" of plugin "meddler"');
  expect(plugin.state).toEqual({ count: 0 });
});

test('the helpers for data keep instances as references', () => {
  const me = createGame({ objects: [Thing] }).spawn(Thing);
  const data = { list: [me, new Set([1])] };
  const [copy] = [data].map(cloneData);
  expect([copy.list === data.list, copy.list[0] === me, equalData(copy, data)]).toEqual([false, true, true]);
  copy.list.pop();
  expect(equalData(copy, data)).toBe(false);
  expect([me, Thing, null].map(isInstance)).toEqual([true, false, false]);
  expect(hashText('a')).toMatch(/^[\da-f]{16}$/);
  expect(hashText('a')).not.toBe(hashText('b'));
});

test('the checks name the culprit', () => {
  expect(() => checkKeys({ sped: 1 }, ['speed'], 'wind')).toThrow('wind has no option "sped". Did you mean "speed"?');
  expect(() => checkCustomEvent('step', 'wind')).toThrow('which the engine sends');
  expect(() => checkCustomEvent('craete', 'wind')).toThrow('Did you mean "create"');
  expect(() => checkCustomEvent('gust', 'wind')).not.toThrow();
});
