import { expect, test } from 'vitest';
import { menu } from './playing.js';
import { marked, randomScript, sprites } from './random-scripts.js';
import { translated } from './translating.js';

// SEEDS=2000 runs more of them, and FIRST_SEED=7 SEEDS=1 one that has failed.
const seeds = Array.from({ length: Number(process.env.SEEDS ?? 8) }, (_, i) => i + Number(process.env.FIRST_SEED ?? 0));

/** One move of a player, and the step after it, which throws if the story has faulted. */
function move({ game, story }, choose) {
  if (story.status === 'choice') story.choose(choose(menu(story)));
  else story.advance();
  if (story.status === 'waiting' || game.first('tale').faulted) game.step();
}

const staged = (ink, seed) => translated(ink, marked, { stage: true, markup: true }, { sprites, seed });

function shown({ game, story, text }) {
  const { background, characters = [], speaker = '' } = game.first('tale').vars.stage ?? {};
  const stage = [background?.look ?? null, characters.flatMap(({ look }) => look ?? []), speaker];
  return [story.status, story.line, story.tags, menu(story), { ...story.variables }, stage, text.choices];
}

test.for(seeds)('seed %i: a story that is saved and loaded goes on as the unbroken one', async (seed) => {
  const script = randomScript(seed, false);
  const ink = script.write();
  const { open, languages } = await staged(ink, seed);
  const unbroken = open();
  let loaded = open();
  for (let turn = 0; turn < 60; turn++) {
    const index = script.below(6);
    const way = script.below(8);
    if (way === 0) loaded = open(loaded.game.save());
    else if (way < 3) {
      // Into the same game, after it has gone on.
      const save = loaded.game.save();
      move(loaded, () => 0);
      loaded.game.load(save);
    } else if (way === 3) {
      const snapshot = loaded.game.snapshot();
      move(loaded, () => 0);
      loaded.game.restore(snapshot);
    } else if (way === 4) languages.current = languages.current === 'fr' ? 'en' : 'fr';
    for (const run of [unbroken, loaded]) move(run, (choices) => index % choices.length);
    expect([shown(loaded), loaded.text.line], ink).toEqual([shown(unbroken), unbroken.text.line]);
  }
  expect(loaded.text.backlog, ink).toEqual(unbroken.text.backlog);
  expect(loaded.game.hash()).toBe(unbroken.game.hash());
});

const idOf = (text) => /^\w+/.exec(text)?.[0];

/** Plays up to the menu after these picks. */
function playThrough(run, picks) {
  const left = [...picks];
  while (left.length > 0 || run.story.status !== 'choice')
    move(run, (choices) => choices.map(idOf).indexOf(left.shift()));
}

test.for(seeds)(
  'seed %i: a save of an edited script goes on as if that had been played from the start',
  async (seed) => {
    const script = randomScript(seed, true);
    const before = script.write();
    const old = (await staged(before, seed)).open();
    const picks: string[] = [];
    const pickFrom = (ids) => picks[picks.push(ids[script.below(ids.length)]) - 1];
    for (let turns = script.below(50); turns > 0; turns--)
      move(old, (choices) => choices.map(idOf).indexOf(pickFrom(choices.map(idOf))));
    const seen = old.story.backlog.map(({ text }) => text);
    for (let edits = 1 + script.below(3); edits > 0; edits--)
      script.edit(
        (id) => picks.includes(`C${id}`),
        (line) => seen.includes(line),
      );
    const both = `${before}\n\nbecame\n\n${script.write()}`;

    const { open } = await staged(script.write(), seed);
    const [loaded, fresh] = [open(old.game.save()), open()];
    playThrough(fresh, picks);
    playThrough(loaded, []);
    // A menu that was already built gains no choices.
    const [ours, theirs] = [loaded, fresh].map(({ story }) =>
      menu(story)
        .map(idOf)
        .filter((id) => !id.startsWith('New'))
        .sort(),
    );
    expect(ours, both).toEqual(theirs);
    const first = pickFrom(ours);
    for (const run of [loaded, fresh]) move(run, (choices) => choices.map(idOf).indexOf(first));
    for (let turn = 0; turn < 50; turn++) {
      const index = script.below(12);
      for (const run of [loaded, fresh]) move(run, (choices) => index % choices.length);
      if (fresh.story.status !== 'waiting' || loaded.story.status !== 'waiting')
        expect(shown(loaded), both).toEqual(shown(fresh));
    }
  },
);
