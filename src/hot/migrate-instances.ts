import type { Use } from '../actors/behaviours/self.js';
import type { CompiledObject } from '../actors/compiled-object.js';
import { ChartLoader } from '../actors/xstate/chart-loader.js';
import { outlineOf } from '../actors/xstate/outline.js';
import type { SavedChart } from '../actors/xstate/saved-chart.js';
import type { SavedInstance, SavedWorld } from '../api/saving.js';
import { isPlainObject } from '../base/data.js';
import { messageOf, TickstageError } from '../base/errors.js';
import { GameInstance } from '../game/instance/instance.js';
import { retuned } from '../state/defaults.js';
import { migrateStory } from './migrate-story.js';
import { kindNamed, type ReloadMigration } from './reload-migration.js';

export function migrateInstances(data: SavedWorld, migration: ReloadMigration): void {
  const { world, next, notes } = migration;
  data.instances = data.instances.filter((saved) => {
    const kind = kindNamed(next, saved.object);
    if (!kind) notes.add(`Object "${saved.object}" is gone, and its instances with it.`);
    if (!kind || (saved.waitsIn && !next.rooms.plans.find(saved.waitsIn))) return false;
    const me = world.runtime.population.byId.get(saved.id) as GameInstance;
    saved.vars = retuned(saved.vars, me.kind.vars, kind.vars);
    migrateLayer(saved, me, kind);
    migrateStory(saved, kind.definition, me.kind.definition, notes);
    migrateAssets(saved, migration);
    const isUnborn = me.beforeFault?.event === 'create';
    if (!isUnborn && createCodeOf(me.kind) !== createCodeOf(kind))
      notes.add(
        `The "create" of "${kind.name}" has changed. Those that exist have had theirs: reload the page to run it.`,
      );
    if (saved.chart && kind.hasMachine && !isUnborn) migrateChart(saved, me, kind, migration);
    else saved.chart = null;
    if (me.faulted) notes.add(`A faulted "${saved.object}" runs again.`);
    return true;
  });
}

function createCodeOf({ lineage }: CompiledObject): string {
  const configs = [...lineage].flatMap(({ config }) => [
    ...(config.behaviours ?? []).map((use) => (use as Use).config),
    config,
  ]);
  return configs.map(({ on }) => on?.create ?? '').join('');
}

/** A save leaves out the other fields that hold their object's default, so those follow it unaided. */
function migrateLayer(saved: SavedInstance, me: GameInstance, kind: CompiledObject): void {
  const usual = me.home.room.defaultLayer.name;
  if (saved.layer === (me.kind.defaults.layer ?? usual)) saved.layer = kind.defaults.layer ?? usual;
}

function migrateAssets(saved: SavedInstance, { next, notes }: ReloadMigration): void {
  const uses = [
    ['sprite', 'sprite', saved.sprite, next.assets.sprites],
    ['journey', 'path', saved.journey?.name, next.assets.paths],
    ['timeline', 'timeline', saved.timeline?.name, next.timelines.catalog],
  ] as const;
  for (const [field, sort, name, catalog] of uses) {
    if (!name || catalog.find(name)) continue;
    delete saved[field];
    notes.add(`The ${sort} "${name}" is gone, so "${saved.object}" goes on without it.`);
  }
}

function migrateChart(
  saved: SavedInstance,
  me: GameInstance,
  kind: CompiledObject,
  { next, notes }: ReloadMigration,
): void {
  const chart = saved.chart as SavedChart;
  const [before, now] = [me.kind, kind].map(({ boundMachine }) => boundMachine.machine.config.context);
  if (isPlainObject(before) && isPlainObject(now) && isPlainObject(chart.context))
    chart.context = retuned(chart.context, before, now);
  try {
    const standIn = new GameInstance(next, kind, me.id, next.rooms.current.defaultLayer);
    const outline = outlineOf(me, me.ensureChart().root);
    new ChartLoader(standIn, chart, { outline, revival: undefined, patches: true, unchanged: new Map() });
  } catch (error) {
    // The advice is on migrating saves, which is no help here.
    const cause = (error instanceof TickstageError && error.problem) || messageOf(error);
    notes.add(`${cause.replace(/\.$/, '')}, so the machine of "${kind.name}" restarts.`);
    saved.chart = null;
  }
}
