import type { AnyStateMachine } from 'xstate';
import type { Fields } from '../api/game-types.js';
import { getOrMake } from '../base/collections.js';
import { cloneData } from '../base/data.js';
import { suggest, TickstageError } from '../base/errors.js';
import type { ObjectParts } from './behaviour-contract.js';
import { DEFAULT_FIELDS, type Definition, type ObjectConfig } from './definition.js';
import { checkEventName, isDrawEvent, type KnownNames } from './event-names.js';
import { type Code, layOver, overriding } from './inheritance.js';
import { RouteTable } from './routes.js';
import { BoundMachine, type Implementations } from './xstate/bound-machine.js';
import type { StateNode } from './xstate/internals.js';

export interface CompileContext extends KnownNames {
  readonly stepsPerSecond: number;
  /** The names under which an event is heard, the most specific first. */
  namesOf(type: string): string[];
}

/** An object worked out for one game and its forks: its inheritance flattened, its names checked, its machine bound. */
export class CompiledObject {
  readonly name: string;
  readonly lineage: ReadonlySet<Definition>;
  readonly defaults: Pick<ObjectConfig, (typeof DEFAULT_FIELDS)[number]> = {};
  readonly vars: Fields = {};
  readonly on = new Map<string, Code>();
  readonly handlers: ObjectParts['handlers'] = [this.on];
  readonly during = new Map<string, Map<string, Code>>();
  streams: Code | undefined;
  readonly hasMachine: boolean;
  /** Every event name that it handles in some state. */
  readonly mentions = new Set<string>();
  /** The routes of an instance whose machine is not running. */
  readonly stateless: RouteTable;
  declare behaviours: ObjectParts['behaviours'];
  declare completeVars: ObjectParts['completeVars'];
  machine: AnyStateMachine | undefined;
  private readonly implementations: Implementations = { actions: new Map(), guards: new Map(), delays: new Map() };
  private compiled: BoundMachine | undefined;
  private readonly tables = new Map<string, RouteTable>();
  private readonly tablesByList = new Map<readonly StateNode[], RouteTable>();
  private readonly nestedVars: boolean;

  constructor(
    readonly definition: Definition,
    /** Its place among the game's kinds. */
    readonly index: number,
    readonly context: CompileContext,
  ) {
    this.name = definition.name;
    this.lineage = new Set(definition.lineage);
    for (const { config } of this.lineage) {
      this.inherit(config);
      this.machine = config.machine ?? this.machine;
      this.streams = config.streams ? overriding(config.streams, this.streams) : this.streams;
    }
    const lists = definition.lineage.map(({ config }) => config.behaviours ?? []);
    lists.flat()[0]?.compile(lists, this);
    this.hasMachine = this.machine !== undefined;
    this.nestedVars = Object.values(this.vars).some((value) => typeof value === 'object' && value !== null);
    this.checkStates();
    this.collectEvents();
    this.stateless = new RouteTable(this, []);
  }

  /** An object without a machine gets an empty one when somebody asks for an instance's actor. */
  get boundMachine(): BoundMachine {
    this.compiled ??= new BoundMachine(this.machine, {
      owner: `Object "${this.name}"`,
      implementations: this.implementations,
      stepsPerSecond: this.context.stepsPerSecond,
      watchesExit: (path) => this.during.has(path),
    });
    return this.compiled;
  }

  freshVars(): Fields {
    return this.nestedVars ? cloneData(this.vars) : { ...this.vars };
  }

  mayHandle(type: string): boolean {
    return this.context.namesOf(type).some((name) => this.mentions.has(name));
  }

  /** The routes for one configuration of active states, worked out once. */
  tableFor(nodes: readonly StateNode[]): RouteTable {
    const known = this.tablesByList.get(nodes);
    if (known) return known;
    // A transition that re-enters the root can drop it from XState's list, though its transitions still count.
    const root = this.boundMachine.states.get('') as StateNode;
    const ordered = [...new Set([root, ...nodes])].sort((a, b) => a.order - b.order);
    const key = ordered.map((node) => node.order).join();
    const table = getOrMake(this.tables, key, () => new RouteTable(this, ordered));
    if (this.boundMachine.transitionCache.isShared(nodes)) this.tablesByList.set(nodes, table);
    return table;
  }

  private inherit(config: ObjectConfig): void {
    const of = `of object "${config.name}"`;
    for (const field of DEFAULT_FIELDS) {
      if (config[field] !== undefined) Object.assign(this.defaults, { [field]: config[field] });
    }
    Object.assign(this.vars, config.vars);
    const delays = Object.entries(config.delays ?? {}).map(([name, d]) => [name, typeof d === 'number' ? () => d : d]);
    layOver(this.implementations.delays, Object.fromEntries(delays), `"delays" ${of}`);
    layOver(this.implementations.actions, config.actions, `"actions" ${of}`);
    layOver(this.implementations.guards, config.guards, `"guards" ${of}`);
    layOver(this.on, config.on, `"on" ${of}`);
    for (const [path, handlers] of Object.entries(config.during ?? {})) {
      layOver(
        getOrMake(this.during, path, () => new Map()),
        handlers,
        `"during.${path}" ${of}`,
      );
    }
  }

  /** A state in `during` must exist, unless an ancestor named it for a machine that has since been replaced. */
  private checkStates(): void {
    const lineage = [...this.lineage];
    const machineOwner = lineage.findLastIndex(({ config }) => config.machine);
    const required = lineage.slice(machineOwner).flatMap(({ config }) => Object.keys(config.during ?? {}));
    for (const path of [...this.during.keys()]) {
      if (this.hasMachine && this.boundMachine.states.has(path)) continue;
      if (required.includes(path)) this.refuseState(path);
      this.during.delete(path);
    }
  }

  refuseState(path: string): never {
    const paths = this.hasMachine ? [...this.boundMachine.statePaths] : undefined;
    const nested = paths?.find((each) => each.endsWith(`.${path}`));
    const hint = nested ? ` Give its whole path: "${nested}".` : paths ? suggest(path, paths) : ' It has no machine.';
    const replaces = [...this.lineage].filter(({ config }) => config.machine).length > 1;
    const remedy = replaces ? " Its machine replaces its parent's: in inherited code, ask hasStateTag." : '';
    throw new TickstageError(`Object "${this.name}" has no state "${path}".${hint}${remedy}`);
  }

  private collectEvents(): void {
    const inMachine = this.hasMachine ? this.boundMachine.events : [];
    const drawn = inMachine.find(isDrawEvent);
    if (drawn) {
      throw new TickstageError(
        `The machine of object "${this.name}" has a transition for "${drawn}", but draw events never reach a ` +
          'machine. Handle it in "during".',
      );
    }
    const inHandlers = [...this.handlers, ...this.during.values()].flatMap((handlers) => [...handlers.keys()]);
    for (const type of [...inHandlers, ...inMachine]) {
      checkEventName(type, `Object "${this.name}"`, this.context, !inHandlers.includes(type));
      this.mentions.add(type);
    }
  }
}
