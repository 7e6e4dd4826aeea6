import { TickstageError } from '../index.js';
import { OPENING } from './containers.js';
import { type DescribedStory, type Description, describe, readDescription } from './description.js';
import { StateFitter } from './fit-state.js';
import { withoutPresentation } from './presentation.js';
import { rename } from './rename.js';
import { type ExtraState, emptyExtraState, type InkState, withoutPosition } from './saved-state.js';
import { type Place, Script } from './script.js';
import type { StoryVars } from './story-vars.js';

/** No hash or file sees a symbol's field, but a snapshot takes it along as it is. So it is replaced, never changed. */
const EXTRA = Symbol('ink');
type WithExtra = StoryVars & { [EXTRA]?: ExtraState };

/** What the stories of one script add to a save, and how a load fits them to the script as it is now. */
export class StorySaves {
  constructor(private readonly script: Script) {}

  extraOf(vars: WithExtra): Readonly<ExtraState> {
    return vars[EXTRA] ?? emptyExtraState();
  }

  setExtra(vars: WithExtra, extra: ExtraState): void {
    vars[EXTRA] = extra;
  }

  describe(instances: readonly { readonly id: number; readonly vars: StoryVars }[]): Description {
    const begun = instances.filter(({ vars }) => vars.state !== '');
    const stories = begun.map(({ id, vars }) => ({ id, state: JSON.parse(vars.state), extra: this.extraOf(vars) }));
    return describe(this.script, stories);
  }

  /** Changes `vars` in place, or throws. */
  fit(vars: StoryVars, id: number, description: unknown): void {
    const { renamed } = vars;
    delete vars.renamed;
    if (vars.state === '') return;
    const { script } = this;
    const { knots, stories } = readDescription(description, script.name);
    const extra: ExtraState = stories.find((story) => story.id === id) ?? emptyExtraState();
    const state: InkState = JSON.parse(vars.state);
    const described = knots.length > 0 ? knots : this.formerKnots(vars.places, { id, state, extra });
    const saved = { state, extra, knots: described, places: vars.places };
    if (renamed) rename(script, saved, renamed);
    const fitter = new StateFitter(script, saved.knots, saved.places, vars.resumeAt === null);
    fitter.fit(state, extra);
    const [problem = state.flows ? undefined : 'has no place to go on from'] = fitter.problems;
    if (problem !== undefined) this.checkResume(vars.resumeAt, problem);
    const text = JSON.stringify(problem === undefined ? state : withoutPosition(state));
    Object.assign(vars, {
      state: text,
      places: script.placesOf(text),
      choices: vars.choices.filter((_, index) => !fitter.removedChoices.includes(index)),
      resumeAt: problem === undefined ? null : vars.resumeAt,
    });
    this.setExtra(vars, extra);
  }

  /** A save of format 1 has no outlines. That of a knot which has only gained tags or markup can be worked out. */
  private formerKnots(places: readonly Place[], story: DescribedStory): Description['knots'] {
    const { script } = this;
    const edited = places.filter(([knot, print]) => script.printOf(knot) !== print);
    if (edited.length === 0) return [];
    const candidates = [false, true].flatMap((keepsMarkup) => {
      const root = withoutPresentation(script.root, keepsMarkup);
      return describe(new Script(script.name, { ...script.json, root }), [story]).knots;
    });
    return edited.flatMap(
      ([knot, print]) => candidates.find((each) => each.name === knot && each.print === print) ?? [],
    );
  }

  private checkResume(resumeAt: string | null, problem: string): void {
    if (resumeAt === null) {
      throw new TickstageError(`story "${this.script.name}" ${problem}`, {
        code: 'story-edited',
        advice: '. In "migrate", set its vars.resumeAt to a knot to go on from.',
      });
    }
    if (resumeAt !== OPENING) this.script.checkKnot(resumeAt);
  }
}
