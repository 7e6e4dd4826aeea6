import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { Compiler, CompilerOptions, type Story } from 'inkjs/full';
import { createGame, type Game } from 'tickstage';
import { defineInkStory, type InkText, storyOf } from 'tickstage/ink';
import { messageOf } from '../src/base/errors.js';
import { compileInk } from '../src/vite/compile-ink.js';
import type { Outcome, Suite } from './samples-suite.js';

/** Picks one of so many choices, or with undefined stops. */
type Chooser = (count: number) => number | undefined;

const PLAYTHROUGHS = 100;

// Transcripts are in the form of the ink-proof test suite.
const lineOf = ({ text, tags }: InkText): string => `${text}\n${tags.length > 0 ? `# tags: ${tags.join(', ')}\n` : ''}`;
const menuOf = (choices: readonly { text: string }[]): string =>
  `\n${choices.map(({ text }, i) => `${i + 1}: ${text}\n`).join('')}?> `;

/** Without our loader, or a fault in that would pass for one of inkjs. */
function compilePlain(file: string): Story {
  const read = (name: string): string => new TextDecoder().decode(readFileSync(resolve(dirname(file), name)));
  const files = { ResolveInkFilename: (name: string): string => name, LoadInkFileContents: read };
  return new Compiler(read(file), new CompilerOptions(file, [], false, null, files)).Compile();
}

function playPlain(ink: Story, choose: Chooser, seed: number): string {
  ink.ResetState();
  ink.allowExternalFunctionFallbacks = true;
  ink.state.storySeed = createGame({ objects: [], seed }).random.int(1_000_000_000);
  let transcript = '';
  for (;;) {
    while (ink.canContinue) {
      const [text, tags] = [ink.Continue() ?? '', ink.currentTags ?? []];
      if (text !== '' || tags.length > 0) transcript += lineOf({ text: text.replace(/\n$/, ''), tags });
    }
    if (ink.currentChoices.length === 0) return transcript;
    transcript += menuOf(ink.currentChoices);
    const index = choose(ink.currentChoices.length);
    if (index === undefined) return transcript;
    ink.ChooseChoiceIndex(index);
  }
}

function playOurs(source: string, choose: Chooser, seed: number, reloading: boolean): string {
  const Tale = defineInkStory({ name: 'tale', source });
  let game: Game = createGame({ objects: [Tale], seed });
  let transcript = '';
  game.spawn(Tale);
  for (;;) {
    game.step();
    if (reloading) {
      const save = game.save();
      game = createGame({ objects: [Tale] });
      game.load(save);
    }
    const story = storyOf(game, Tale);
    if (story.status === 'done') return transcript;
    transcript += story.status === 'line' ? lineOf({ text: story.line, tags: story.tags }) : menuOf(story.choices);
    const index = story.status === 'line' ? -1 : choose(story.choices.length);
    if (index === undefined) return transcript;
    if (index < 0) story.advance();
    else story.choose(index);
  }
}

async function checkCase(file: string): Promise<Outcome> {
  const read = (name: string): string => readFileSync(join(dirname(file), name), 'utf8');
  const chooser = (): Chooser => {
    const inputs = read('input.txt').match(/\d+/g) ?? [];
    return () => (inputs.length > 0 ? Number(inputs.shift()) - 1 : undefined);
  };
  const expected = read('transcript.txt').trimEnd();
  try {
    const json = await compileInk(file, readFile);
    for (const reloading of [false, true]) {
      const transcript = playOurs(json, chooser(), 0, reloading).trimEnd();
      if (transcript !== expected)
        throw new Error(`${reloading ? 'saved and loaded at every line, ' : ''}it gives:\n${transcript}`);
    }
  } catch (ours) {
    try {
      if (playPlain(compilePlain(file), chooser(), 0).trimEnd() !== expected) throw new Error('its transcript differs');
    } catch (error) {
      return { verdict: 'exception', note: `plain inkjs fails it too: ${messageOf(error).slice(0, 120)}` };
    }
    throw ours;
  }
  return { verdict: 'ok', note: 'gives its transcript, also when saved and loaded at every line' };
}

async function checkPlaythroughs(file: string): Promise<Outcome> {
  const json = await compileInk(file, readFile);
  const plain = compilePlain(file);
  const transcripts = new Set<string>();
  for (let seed = 0; seed < PLAYTHROUGHS; seed++) {
    const chooser = (): Chooser => {
      const { random } = createGame({ objects: [], seed });
      return (count) => random.int(count - 1);
    };
    const expected = playPlain(plain, chooser(), seed);
    if (playOurs(json, chooser(), seed, seed === 0) !== expected)
      throw new Error(`playthrough ${seed} differs from plain inkjs`);
    transcripts.add(expected);
  }
  return {
    verdict: 'ok',
    note: `${PLAYTHROUGHS} seeded playthroughs (${transcripts.size} different) match plain inkjs`,
  };
}

/** A `story.ink` beside a `transcript.txt` must give that. Any other story is played at random beside plain inkjs. */
export async function inkSuite(): Promise<Suite> {
  const hasTranscript = (file: string): boolean => existsSync(join(dirname(file), 'transcript.txt'));
  return {
    name: 'ink',
    takes: (file) => file.endsWith('.ink') && (basename(file) === 'story.ink' || !hasTranscript(file)),
    check: (file) => (hasTranscript(file) ? checkCase(file) : checkPlaythroughs(file)),
  };
}
