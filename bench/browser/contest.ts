import type { Browser } from 'playwright';
import type { Times } from '../page/contestant.js';

export interface Outcome extends Times {
  /** The last frame, as RGBA. */
  readonly picture: Uint8Array;
  readonly facts: Record<string, number>;
}

/** Long enough that each has the processor's caches to itself, as a game does. */
const FRAMES_PER_TURN = 25;

/** Each address gets a page and a process of its own, and they take turns, so that a busy moment slows them alike. */
export async function contest(
  browser: Browser,
  urls: readonly string[],
  warmUp: number,
  frames: number,
): Promise<Outcome[]> {
  const sides = [];
  for (const url of urls) {
    const page = await browser.newPage();
    await page.goto(url, { timeout: 0 });
    sides.push({
      page,
      seat: await page.evaluateHandle(() => window.seat),
      main: [] as number[],
      rasterised: [] as number[],
    });
  }
  for (let done = -warmUp; done < frames; done += FRAMES_PER_TURN) {
    for (const { seat, main, rasterised } of sides) {
      const times = await seat.evaluate((own, count) => own.turn(count), FRAMES_PER_TURN);
      if (done < 0) continue;
      main.push(...times.main);
      rasterised.push(...times.rasterised);
    }
  }
  const outcomes: Outcome[] = [];
  for (const { page, seat, main, rasterised } of sides) {
    const [picture, facts] = await seat.evaluate((own) => [own.picture(), own.facts()] as const);
    outcomes.push({ main, rasterised, facts, picture: Buffer.from(picture, 'base64') });
    await page.close();
  }
  return outcomes;
}

/** Engines round a position to a pixel in their own ways, and one pixel along the disc changes a colour by 10. */
const LIKE_COLOUR = 12;
const MOST_UNLIKE = 0.02;

/** Stops the run unless a peer has drawn what we have. `channels` are those of red, green and blue to look at. */
export function checkSamePicture(peer: string, ours: Outcome, theirs: Outcome, channels = [0, 1, 2]): void {
  const pixels = ours.picture.length / 4;
  let [unlike, drawn] = [0, 0];
  for (let at = 0; at < pixels * 4; at += 4) {
    if (channels.some((each) => Math.abs(ours.picture[at + each] - theirs.picture[at + each]) > LIKE_COLOUR)) unlike++;
    if (ours.picture[at + 2] > 0) drawn++;
  }
  console.error(`${peer}: ${((100 * unlike) / pixels).toFixed(2)} % of the pixels differ from ours.`);
  if (unlike > pixels * MOST_UNLIKE || drawn < pixels / 2) throw new Error(`${peer} has drawn another picture.`);
}

/** Where each engine rolls its own dice, only the sum of each colour over the picture, and the facts, can be compared. */
export function checkLikeScene(peer: string, ours: Outcome, theirs: Outcome): void {
  const ratios = [0, 1, 2].map((channel) => {
    const sum = ({ picture }: Outcome): number =>
      picture.reduce((all, each, at) => all + (at % 4 === channel ? each : 0), 0);
    return sum(theirs) / sum(ours);
  });
  const facts = Object.keys(theirs.facts);
  for (const fact of facts) ratios.push(theirs.facts[fact] / ours.facts[fact]);
  const names = ['red', 'green', 'blue', ...facts].join(', ');
  console.error(`${peer}: its ${names} are ${ratios.map((ratio) => ratio.toFixed(2)).join(', ')} times ours.`);
  if (!ratios.every((ratio) => ratio > 0.8 && ratio < 1.25)) throw new Error(`${peer} has played another scene.`);
}
