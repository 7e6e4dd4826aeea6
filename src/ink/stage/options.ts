import { TickstageError } from '../../index.js';
import { checkFinite, checkKeys, checkText } from '../../utils/index.js';

/** The `stage` of `defineInkStory`. */
export interface InkStageOptions {
  /** More places to stand `at`, or others for `left`, `center` and `right`: from 0 at the screen's left to 1 at its right. */
  positions?: Readonly<Record<string, number>>;
  /** Put before the name of each character's sprite, such as `'cast/'`. */
  prefix?: string;
  /** Where characters' lower edges are, from 0 at the screen's top to 1, the default, at its bottom. */
  floor?: number;
  /** The seconds that a change takes unless its tag says `over`: 0.3 by default. */
  dissolve?: number;
  /** The tint of those who listen while another on the stage speaks: `0xa8a8b8` by default, and `0xffffff` for none. */
  listenerTint?: number;
}

export type StageSettings = Required<InkStageOptions>;

export function stageSettings(story: string, given: true | InkStageOptions): StageSettings {
  const owner = `stage of story "${story}"`;
  const options = given === true ? {} : given;
  checkKeys(options, ['positions', 'prefix', 'floor', 'dissolve', 'listenerTint'], `The ${owner}`);
  const { prefix = '', floor = 1, dissolve = 0.3, listenerTint = 0xa8a8b8 } = options;
  const positions = { left: 0.2, center: 0.5, right: 0.8, ...options.positions };
  for (const [name, value] of Object.entries({ ...positions, floor, dissolve, listenerTint }))
    checkFinite(value, `"${name}" in the ${owner}`);
  if (prefix !== '') checkText(prefix, `The prefix of the ${owner}`);
  if (dissolve < 0) throw new TickstageError(`The dissolve of the ${owner} must not be negative, but is ${dissolve}.`);
  return { positions, prefix, floor, dissolve, listenerTint };
}
