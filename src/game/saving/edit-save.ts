import { chartsIn } from '../../actors/xstate/saved-chart.js';
import type { Fields } from '../../api/game-types.js';
import type { SavedInstance, SavedWorld } from '../../api/saving.js';
import { oneOf, text } from '../../base/checks.js';
import { splitPlacedAs } from '../../features/rooms/index.js';

/** The sorts of thing that a save knows by name. */
export type SavedName =
  'object' | 'room' | 'layer' | 'sprite' | 'path' | 'timeline' | 'sound' | 'action' | 'alarm' | 'actor' | 'plugin';

/** What `editSave` returns. Each call returns it again. */
export interface SaveEditor {
  /** Renames something wherever the save names it. An `actor` is a name in a machine's `setup({ actors })`. */
  rename(sort: SavedName, from: string, to: string): SaveEditor;
  /** Takes something out: an object with its instances, a waiting room with all in it, or a sprite from those who show it. */
  drop(sort: SavedName, name: string): SaveEditor;
  /** Renames a state and those inside it, by path, in an object's machine or in that of its `child` of this id or name. */
  renameState(object: string, from: string, to: string, options?: { child?: string }): SaveEditor;
}

/** One place where a save holds a name. */
type Use = [holder: Fields, key: string, drop: () => void];

function inList(list: Fields[] | undefined, key: string): Use[] {
  return (list ?? []).map((item) => [item, key, () => list?.splice(list.indexOf(item), 1)]);
}

function usesOf(save: SavedWorld, sort: SavedName, dropped: Set<unknown>): Use[] {
  const { instances, rooms, audio, written } = save;
  const each = (uses: (me: SavedInstance) => Use[]): Use[] => instances.flatMap(uses);
  const field = (name: string): Use[] => each((me) => (me[name] ? [[me[name], 'name', () => delete me[name]]] : []));
  const charts = instances.flatMap((me) => chartsIn(me.chart));
  const outlines = [...charts, ...written.objects].flatMap(({ outline }) => outline?.states ?? []);
  const uses: Record<SavedName, () => Use[]> = {
    object: () => each((me) => [[me, 'object', () => dropped.add(me)]]),
    room: () => [
      ...each((me) => [[me, 'waitsIn', () => dropped.add(me)]]),
      ...inList(rooms.waiting, 'name'),
      ...inList(written.placings, 'room'),
      [rooms.current, 'name', () => {}],
      [rooms, 'first', () => Object.assign(rooms, { first: null })],
      [rooms.request ?? {}, 'room', () => Object.assign(rooms, { request: null })],
      [rooms.transition ?? {}, 'room', () => delete rooms.transition],
    ],
    layer: () => [
      ...each((me) => [[me, 'layer', () => {}]]),
      ...[rooms.current, ...rooms.waiting].flatMap(({ layers }) => inList(layers, 'name')),
    ],
    sprite: () => each((me) => [[me, 'sprite', () => delete me.sprite]]),
    path: () => field('journey'),
    timeline: () => field('timeline'),
    sound: () => [...inList(audio.loops, 'name'), [audio, 'music', () => Object.assign(audio, { music: null })]],
    action: () =>
      Object.keys(save)
        .filter((key) => /^input\d*$/.test(key))
        .flatMap((key) => [...inList(save[key].actions, 'name'), ...inList(save[key].queue, 'action')]),
    alarm: () => each((me) => inList(me.timers, 'name')),
    plugin: () => [],
    actor: () => [
      ...charts.flatMap(({ children, strays }) => [...inList(children, 'src'), ...inList(strays, 'src')]),
      ...outlines.flatMap(({ invoke = [] }) => invoke.map((item: Fields): Use => [item, 'src', () => {}])),
    ],
  };
  return uses[oneOf(sort, Object.keys(uses) as SavedName[], 'What editSave renames or drops')]();
}

/** For `migrate`: renames and drops, with no need to know where a save keeps things. */
export function editSave(save: SavedWorld): SaveEditor {
  const change = (sort: SavedName, from: string, to: string | null): SaveEditor => {
    const dropped = new Set<unknown>();
    for (const [holder, key, drop] of usesOf(save, sort, dropped)) {
      if (holder[key] !== from) continue;
      if (to === null) drop();
      else holder[key] = to;
    }
    save.instances = save.instances.filter((me) => !dropped.has(me));
    for (const me of sort === 'room' && to !== null ? save.instances : []) {
      const [room, index] = splitPlacedAs(me.placedAs ?? '');
      if (room === from) me.placedAs = `${to}#${index}`;
    }
    for (const { plugins } of sort === 'plugin'
      ? [save, ...save.instances, save.rooms.current, ...save.rooms.waiting]
      : []) {
      if (!plugins?.[from]) continue;
      if (to !== null) plugins[to] = plugins[from];
      delete plugins[from];
    }
    if (sort === 'object') {
      const renamed: Map<string, string | null> = save.written.renamed ?? new Map();
      for (const [first, latest] of renamed) if (latest === from) renamed.set(first, to);
      save.written.renamed = renamed.has(from) ? renamed : renamed.set(from, to);
    }
    return editor;
  };
  const editor: SaveEditor = {
    rename: (sort, from, to) => change(sort, from, text(to, 'The new name')),
    drop: (sort, name) => change(sort, name, null),
    renameState(object, from, to, { child } = {}) {
      const renamed = (path: string): string =>
        `${path}.`.startsWith(`${from}.`) ? to + path.slice(from.length) : path;
      const roots = save.instances.flatMap((me) => (me.object === object && me.chart) || []);
      const children = roots.flatMap(chartsIn).flatMap((chart) => [...(chart.children ?? []), ...(chart.strays ?? [])]);
      const named = children.flatMap(({ id, src, chart }) => ([id, src].includes(child as string) && chart) || []);
      for (const chart of child === undefined ? roots : named) {
        chart.states = chart.states.map(renamed);
        const history = Object.entries<string[]>(chart.history ?? {}).map(([at, paths]) => [
          renamed(at),
          paths.map(renamed),
        ]);
        chart.history = Object.fromEntries(history);
      }
      return editor;
    },
  };
  return editor;
}
