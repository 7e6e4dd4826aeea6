import type { CompiledObject } from '../actors/compiled-object.js';
import type { RouteTable } from '../actors/routes.js';
import { pathOf } from '../actors/xstate/internals.js';
import type { Fields, Untyped } from '../api/game-types.js';
import { getOrMake } from '../base/collections.js';
import type { GameInstance } from '../game/instance/instance.js';
import { storyParts } from '../ink/story-parts.js';
import type { Me } from '../ink/story-vars.js';
import { type Fact, Variable } from './facts.js';
import type { Harness } from './harness.js';
import { hashOfText, mix, roughHash } from './hashing.js';
import { inkStateOf } from './stories.js';
import type { ExploreOptions } from './types.js';

/** Visits past this many are one situation, so that a hub is no endless source of news. */
const MOST_VISITS = 3;
/** Of the instances that the input moves, the places of so many count. */
const MOST_MOVERS = 4;

/** Of an object with no machine and no more instances than this, it matters which are left: which door was opened. */
const MOST_TOLD_APART = 4;

/** What ink calls a choice or a gather that has no label. It means nothing to the author. */
const INK_OWN_NAME = /\.[cg]-\d+$/;

/** The variables of one object in one room. */
interface Group {
  readonly vars: Variable;
  readonly count: Variable;
  readonly states: Map<RouteTable, { variables: Variable[]; hash: number }>;
  readonly isStory: boolean;
  readonly hash: number;
}

/** What is known of one room. All facts are a room's own, so that a new room is new in everything. */
export class RoomFacts {
  readonly root: Variable;
  readonly groups: Group[] = [];
  /** The variables that it first had. These are 0 once their instances are gone, which is a fact too. */
  initial: readonly Variable[] = [];
  /** The objects that the input moves there. */
  readonly movers = new Set<CompiledObject>();
  isNew = true;

  constructor(readonly name: string) {
    this.root = new Variable('', hashOfText(name));
    this.root.sort = 'progress';
  }
}

/** Reads the game after each move, as facts and places. Its fields are those of the last reading. */
export class Situations {
  room!: RoomFacts;
  /** The room's own first, and then all that tell of a change since it was first seen. */
  facts: Fact[] = [];
  /** Those that the input moves, and the square of each. */
  readonly movers: GameInstance[] = [];
  readonly places: number[] = [];
  /** Each one's square and states. */
  readonly poses: number[] = [];
  /** Of the facts that last, and of which placed instances are left. */
  stage = 0;
  /** Of those and the places. */
  key = 0;
  /** Also of passing facts, and of each placed instance's state and square. */
  detail = 0;
  /** Instances from this id on were not there at the start. */
  readonly firstNewId: number;
  private readonly rooms = new Map<string, RoomFacts>();
  private readonly read: Variable[] = [];
  private reading = 0;
  /** The placed instances of objects that have few. */
  private readonly few: GameInstance[] = [];
  private readonly inkStates = new Map<string, { at: number; values: [string, unknown][] }>();

  constructor(
    private readonly harness: Harness,
    private readonly options: ExploreOptions & { cellSize: number },
  ) {
    this.firstNewId = harness.world.runtime.population.nextId;
  }

  /** The objects that the input is known to move in a room. */
  moversIn(room: string): ReadonlySet<CompiledObject> | undefined {
    return this.rooms.get(room)?.movers;
  }

  /** With `follows`, a move has led here from the last reading, and tells which facts last. */
  take(follows: boolean): void {
    const { world, game } = this.harness;
    const { name } = world.rooms.current;
    const room = this.rooms.get(name) ?? getOrMake(this.rooms, name, () => new RoomFacts(name));
    const { root } = room;
    const before = follows && room === this.room ? this.facts : [];
    const placeBefore = this.places.reduce(mix, 0);
    this.room = room;
    this.reading++;
    this.few.length = 0;
    this.read.length = this.movers.length = this.places.length = this.poses.length = 0;
    this.add(root, 0);
    for (const variable of room.initial) this.add(variable, 0);
    let layout = 0;
    for (const me of world.runtime.population.everyone.items) if (me.active) layout += this.addInstance(me);
    this.addFields(root.part('globals'), world.globals, 0);
    for (const [plugin, { state }] of world.plugins.own) this.addFields(root.part(state, plugin), state, 0);
    this.add(root.part('paused'), Number(game.paused));
    if (this.options.key) this.add(root.part('key'), hashOfText(textOf(this.options.key(game))), 'progress');
    this.settle(follows, layout);
    if (follows && this.places.reduce(mix, 0) !== placeBefore) for (const fact of this.facts) fact.moved++;
    for (const fact of before) {
      const { variable } = fact;
      if (variable.fact === fact && variable.reading === this.reading) continue;
      fact.ended++;
      variable.ended++;
    }
  }

  /** The last reading, in words. In a game that is known whole, a value that changes often matters too. */
  describe(withPassing = false): string {
    const sort = ({ variable }: Fact): string => variable.sort;
    const facts = this.facts
      .filter((fact) => fact.lasts || (withPassing && !fact.variable.isCoarse))
      .filter((fact) => sort(fact) !== 'progress' && (sort(fact) !== 'state' || fact.value > 0))
      .filter(({ variable }) => !INK_OWN_NAME.test(variable.name))
      .slice(0, 12);
    const places = this.movers.map(({ kind, x, y }) => `${kind.name} at ${Math.round(x)}, ${Math.round(y)}`);
    const stories = this.harness.stories.running().map(({ object, vars: { status, wait, line } }) => {
      const doing = status === 'waiting' ? `waits for ${wait?.until}` : `is at "${status}"`;
      return `${object.name} ${doing} after "${line}"`;
    });
    return [`room ${this.room.name}`, ...stories, ...places, ...facts].join('; ');
  }

  private settle(follows: boolean, layout: number): void {
    const { room } = this;
    const facts: Fact[] = [];
    let [stage, detail] = [0, layout];
    for (const { kind, placedAs } of this.few) {
      const { sum, most } = room.groups[kind.index].count;
      if (sum < most && !kind.hasMachine) stage += hashOfText(placedAs as string);
    }
    for (const variable of this.read) {
      const fact = variable.settle();
      if (room.isNew) fact.isInitial = variable !== room.root;
      if (fact.isInitial || variable.constant !== undefined) continue;
      if (follows) {
        fact.held++;
        variable.held++;
      }
      facts.push(fact);
      if (fact.lasts) stage += fact.id;
      if (!variable.isCoarse) detail += fact.id;
    }
    if (room.isNew) room.initial = [...this.read];
    room.isNew = false;
    this.facts = facts;
    this.stage = mix(stage | 0, 0);
    this.key = this.places.reduce(mix, this.stage);
    this.detail = this.places.reduce(mix, detail | 0);
  }

  /** Returns a hash of the instance, if the room has placed it. */
  private addInstance(me: GameInstance): number {
    const { room } = this;
    const { kind, table } = me;
    const isFirst = !room.groups[kind.index];
    const group = room.groups[kind.index] ?? this.groupOf(kind);
    this.add(group.count, 1);
    if (me.placedAs !== undefined && group.count.most <= MOST_TOLD_APART) this.few.push(me);
    let hash = group.hash;
    if (kind.hasMachine) {
      const states = group.states.get(table) ?? this.statesOf(group, table);
      for (const variable of states.variables) this.add(variable, 1, 'state');
      hash = states.hash + this.addFields(group.vars, me.chart?.snapshot.context, 0);
    }
    if (group.isStory) this.addStory(group.vars, me as unknown as Me);
    else hash += this.addFields(group.vars, me.ownVars, 0, isFirst);
    const { cellSize } = this.options;
    const place = mix(Math.floor(me.x / cellSize), Math.floor(me.y / cellSize));
    if (room.movers.has(kind) && this.movers.length < MOST_MOVERS) {
      this.places.push(mix(place, this.movers.length));
      this.poses.push(mix(this.places[this.movers.length], group.states.get(table)?.hash ?? 0));
      this.movers.push(me);
    }
    return me.placedAs === undefined ? 0 : mix(hash | 0, place);
  }

  private groupOf(kind: CompiledObject): Group {
    const { room } = this;
    const vars = room.root.part(kind, kind.name);
    const isStory = storyParts.has(kind.definition);
    const group = { vars, count: vars.part(kind, 'count'), states: new Map(), isStory, hash: hashOfText(kind.name) };
    room.groups[kind.index] = group;
    return group;
  }

  private statesOf(group: Group, table: RouteTable): { variables: Variable[]; hash: number } {
    const nodes = table.nodes.filter(({ parent }) => parent);
    const variables = nodes.map((node) => group.vars.part(node, pathOf(node)));
    return getOrMake(group.states, table, () => ({
      variables,
      hash: nodes.reduce((hash, { order }) => mix(hash, order), group.hash),
    }));
  }

  /** Returns a hash of the fields that are no noise. `isFirst` is for the first instance of an object. */
  private addFields(owner: Variable, fields: Fields | undefined, depth: number, isFirst = false): number {
    let hash = 0;
    for (const key in fields) {
      const value = fields[key];
      const variable = owner.part(key);
      if (value?.constructor === Object && depth < 2) {
        hash = mix(hash, this.addFields(variable, value, depth + 1, isFirst));
        continue;
      }
      const isNumber = typeof value === 'number' || typeof value === 'boolean';
      const amount = isNumber ? +value : roughHash(value);
      if (isFirst) variable.constant = amount;
      else if (variable.constant !== amount) variable.constant = undefined;
      this.add(variable, amount, isNumber ? undefined : 'hash');
      if (!variable.isCoarse) hash = mix(hash, amount | 0);
    }
    return hash;
  }

  /** Where the story stops for the player or the world, its variables, and the visit counts that it reads. */
  private addStory(owner: Variable, me: Me): void {
    const { state, status, backlog } = me.vars;
    if (this.inkStates.size > 64) this.inkStates.clear();
    const { at, values } = getOrMake(this.inkStates, state, () => {
      const { flows, variablesState = {}, visitCounts = {} } = inkStateOf(me);
      const visits = Object.entries<number>(visitCounts).map(([path, count]): [string, unknown] => [
        path,
        Math.min(count, MOST_VISITS),
      ]);
      return { at: hashOfText(JSON.stringify(flows ?? '')), values: [...Object.entries(variablesState), ...visits] };
    });
    const last = status === 'done' ? hashOfText(backlog.at(-1)?.text ?? '') : 0;
    const position = owner.part(owner, 'position');
    position.isPosition = true;
    this.add(position, mix(at, last), 'progress');
    this.addFields(owner, Object.fromEntries(values), 1);
  }

  private add(variable: Variable, amount: number, sort?: Variable['sort']): void {
    if (variable.reading !== this.reading) {
      variable.reading = this.reading;
      variable.sum = 0;
      if (sort) variable.sort = sort;
      this.read.push(variable);
    }
    variable.sum += amount;
  }
}

function textOf(key: unknown): string {
  return (
    JSON.stringify(key, (_, value: Untyped) => (value instanceof Set || value instanceof Map ? [...value] : value)) ??
    ''
  );
}
