/** What play has reached of a game, and what it has not. It is plain data. */
export interface Coverage {
  /** Each object's statechart. A child machine is named `object/actor`. States come outer before inner, the root first. */
  readonly charts: readonly { readonly name: string; readonly states: readonly StateCoverage[] }[];
  readonly rooms: readonly { readonly name: string; readonly reached: boolean }[];
  readonly stories: readonly { readonly name: string; readonly texts: readonly TextCoverage[] }[];
  /** The tags that were broadcast, and whether anybody ever heard them. */
  readonly tags: readonly { readonly name: string; readonly heard: boolean }[];
}

/** One state of a statechart. */
export interface StateCoverage {
  /** Such as `'alive.chase'`. The root's is empty. */
  readonly path: string;
  /** The index of the state around it: −1 for the root. */
  readonly parent: number;
  readonly isInitial: boolean;
  readonly isParallel: boolean;
  readonly reached: boolean;
  /** `words` are a transition's event and its guard, and `targets` the indexes of states. `label` says all that. */
  readonly transitions: readonly {
    readonly label: string;
    readonly words: readonly string[];
    readonly targets: readonly number[];
    readonly reached: boolean;
  }[];
}

/** A choice of an ink story, or a run of its words: a line, or one alternative in a line. */
export interface TextCoverage {
  readonly knot: string;
  readonly text: string;
  readonly isChoice: boolean;
  /** A line was shown, or a choice picked. */
  readonly reached: boolean;
}

type Item = { readonly name: string; readonly reached: boolean };

/** Everything that can be reached, by sort, each under its name. */
export function itemsOf({ charts, rooms, stories }: Coverage) {
  const states = charts.flatMap(({ name, states }) =>
    states.map((state) => ({ ...state, name: state.path ? `${name}.${state.path}` : name })),
  );
  const texts = (choices: boolean): Item[] =>
    stories.flatMap(({ name, texts }) =>
      texts
        .filter(({ isChoice }) => isChoice === choices)
        .map(({ knot, text, reached }) => ({ name: `${name}.${knot}: ${text}`, reached })),
    );
  return {
    states: states.filter(({ path }) => path !== '') as Item[],
    transitions: states.flatMap(({ name, transitions }) =>
      transitions.map(({ label, reached }): Item => ({ name: `${name}: ${label}`, reached })),
    ),
    rooms: rooms as Item[],
    lines: texts(false),
    choices: texts(true),
  };
}

/** Such as `12 of 14 states`, for each sort that the game has. */
export function tallies(coverage: Coverage): { sort: string; reached: number; total: number }[] {
  return Object.entries(itemsOf(coverage))
    .map(([sort, items]) => ({ sort, reached: items.filter(({ reached }) => reached).length, total: items.length }))
    .filter(({ total }) => total > 0);
}
