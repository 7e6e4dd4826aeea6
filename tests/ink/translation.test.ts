import { record, replay } from 'tickstage';
import { createLanguages, storyText } from 'tickstage/ink';
import { describe, expect, test } from 'vitest';
import { readOn } from './playing.js';
import { marked, randomScript } from './random-scripts.js';
import { translated } from './translating.js';

const seeds = Array.from({ length: Number(process.env.SEEDS ?? 4) }, (_, i) => i + Number(process.env.FIRST_SEED ?? 0));
const texts = (list) => list.map(({ text }) => text);
/** Capitals, except in placeholders. */
const shout = (source) => source.replace(/\{[^{}]*\}|[^{}]+/g, (part) => (part[0] === '{' ? part : part.toUpperCase()));

async function logOf(ink, french, options = {}) {
  const run = (await translated(ink, french, options)).open();
  readOn(run);
  return run.text.backlog;
}

test.for<[string, string[], string[]]>([
  ['VAR n = 2\nI have {n} of {n * 2}.', ['I have {n} of {1}.'], ['I HAVE 2 OF 4.']],
  ['VAR n = 2\n{n > 1: Many.|Few.} Go.', ['Many. Go.', 'Few. Go.'], ['MANY. GO.']],
  ['Go {false: away }now.', ['Go away now.', 'Go now.'], ['GO NOW.']],
  ['A {!b|c} d.', ['A b d.', 'A c d.', 'A d.'], ['A B D.']],
  ['One <>\ntwo.', ['One two.'], ['ONE TWO.']],
  ['EXTERNAL rest()\nOne <>\n~ rest()\ntwo.', ['One two.'], ['ONE TWO.']],
  ['One\n<> two.', ['One', 'two.'], ['ONE TWO.']],
  ['We ran -> on\n== on\nhome.\n-> END', ['We ran', 'home.'], ['WE RAN HOME.']],
  ['Say {f()} now.\n== function f\nthe word', ['Say {1} now.', 'the word'], ['SAY THE WORD NOW.']],
  ['Say {f()}now.\n== function f\n~ return', ['Say {1}now.'], ['SAY NOW.']],
  ['Say {f()} now.\n== function f\none\ntwo', ['Say', '{1} now.', 'one', 'two'], ['SAY ONE', 'TWO NOW.']],
  ['A \\{b\\}.', ['A {{b}}.'], ['A {b}.']],
  ['VAR s = "Yes."\nYes.\n{s}', ['Yes.'], ['YES.', 'Yes.']],
  ['VAR s = "axe"\nMy {s}.\n-> END\n== terms\naxe # term\n-> END', ['My {s}.', 'axe'], ['MY AXE.']],
  ['~ temp s = "no {1} line"\n{ s:\n- "a": One.\n- else: Two.\n}', ['One.', 'Two.'], ['TWO.']],
])('%j has the messages %j', async ([ink, sources, lines]) => {
  const story = await translated(ink, shout);
  const run = story.open();
  readOn(run);
  expect([story.sources, texts(run.text.backlog)]).toEqual([sources, lines]);
});

test('a line with too many variants comes in parts, and is still translated', async () => {
  const story = await translated(`${'{a|b|c} and '.repeat(12)}so on.`, shout);
  expect(story.sources.length).toBeLessThan(30);
  expect(story.open().text.line.text).toBe(`${'A AND '.repeat(12)}SO ON.`);
});

test.for(seeds)('seed %i: all that a random script shows is translated, also across loads', async (seed) => {
  const script = randomScript(seed, false);
  const ink = script.write();
  const { open } = await translated(ink, marked);
  let run = open();
  for (let turn = 0; turn < 30 && run.story.status !== 'done'; turn++) {
    if (script.below(6) === 0) run = open(run.game.save());
    const { story, text, game } = run;
    const [shown, own] = story.status === 'choice' ? [text.choices, texts(story.choices)] : [[text.line], [story.line]];
    for (const [i, each] of shown.entries()) {
      if (!own[i]) continue;
      expect(each.text.replace(/[«»\s]/g, ''), ink).toBe(own[i].replace(/\s/g, ''));
      expect(each.text.replace(/«.*?»/g, ''), ink).not.toMatch(/[LC]\d|said|Aside|lacking|first|second|extra/);
    }
    if (story.status === 'choice') story.choose(script.below(story.choices.length));
    else story.advance();
    if (story.status === 'waiting') game.step();
  }
});

test('a translation reorders placeholders, and picks plurals and cases', async () => {
  const ink = `VAR n = 0\nVAR who = "Ada"\n- (top) {who} has {n}.\n~ n++\n{n < 3: -> top}`;
  const french = { '{who} has {n}.': '{n|0:Rien|one:Une pièce|other:Des pièces} pour {who} ({n}).' };
  expect(texts(await logOf(ink, french))).toEqual([
    'Rien pour Ada (0).',
    'Une pièce pour Ada (1).',
    'Des pièces pour Ada (2).',
  ]);
});

test('a case may hold placeholders and other cases', async () => {
  const ink = `VAR n = 1\nVAR she = true\n- (top) {she} has {n}.\n~ n++\n{n < 3: -> top}`;
  const french = { '{she} has {n}.': '{{{n|one:{she|true:Une amie|other:Un ami}|other:{n} amis}}}' };
  expect(texts(await logOf(ink, french))).toEqual(['{Une amie}', '{2 amis}']);
});

test('a term is translated alone or in a translated line, and not in a line of the original', async () => {
  const ink = 'VAR s = "axe"\nMy {s}.\n{s}\nThe {s}\n-> END\n== terms\naxe # term\n-> END';
  const log = await logOf(ink, { axe: 'hache', 'The {s}': '{s}' });
  expect(log.map(({ text, language }) => `${language} ${text}`)).toEqual(['en My axe.', 'fr hache', 'fr hache']);
});

describe('text that the game gives', () => {
  const script = (body) =>
    `EXTERNAL ask()\nEXTERNAL rest()\nVAR me = ""\nVAR own = "axe"\nVAR copy = ""\nHi.\n${body}\n-> END
    == function same(x)\n~ return x\n== function later(x)\n~ rest()\n~ return x\n== terms\naxe # term\n-> END`;
  const commands = { ask: () => 'axe', rest: () => ({ until: 1 }) };

  test.for([
    'Go {me}, {own}.',
    'Go {ask()}, {own}.',
    'Go {same(me)}, {same(own)}.',
    '~ temp a = me\n~ temp b = own\nWait.\nGo {a}, {b}.',
    '~ copy = "{me}"\n~ me = "{own}"\nWait.\nGo {copy}, {me}.',
    'Go {me + ""}, {own + ""}.',
    'Go {later(me)}, {later(own)}.',
    'Wait.\n* Go {me}, {own}.\n- ',
  ])('is not taken for a term in %j, whenever it is saved', async (body) => {
    const { open } = await translated(script(body), shout, { commands });
    for (const reloads of [false, true]) {
      let run = open();
      run.story.variables.me = 'axe';
      while (run.story.status !== 'done') {
        if (reloads) run = open(run.game.save());
        if (run.story.status === 'choice') run.story.choose(0);
        else if (run.story.status === 'line') run.story.advance();
        else run.game.step();
      }
      const log = texts(open(run.game.save()).text.backlog);
      expect(new Set(log.filter((text) => text.startsWith('GO')))).toEqual(new Set(['GO axe, AXE.']));
    }
  });

  test('is a term where the story says so', async () => {
    const run = (await translated(script('Go {me}, {ask()}.'), shout, { commands, terms: ['me', 'ask'] })).open();
    run.story.variables.me = 'axe';
    run.story.advance();
    expect(run.text.line.text).toBe('GO AXE, AXE.');
    await expect(translated(script(''), shout, { commands, terms: ['owm'] })).rejects.toThrow('Did you mean "own"?');
  });

  test('is not taken for a speaker, nor for that speaker’s line', async () => {
    const ink = 'VAR me = ""\nHi.\nReady. # speaker: Guard\nReady. # speaker: {me}\n* [Go. # speaker: {me}]\n-> END';
    const french = { Guard: 'Garde', 'Guard: Ready.': 'Prête.', '{me}: Ready.': 'Prêt.', 'Go.': 'Va.' };
    const { open } = await translated(ink, french);
    const run = open();
    run.story.variables.me = 'Guard';
    readOn(run);
    const { backlog, choices } = open(run.game.save()).text;
    expect([...backlog.slice(1), ...choices].map(({ speaker, text }) => `${speaker}: ${text}`)).toEqual([
      'Garde: Prête.',
      'Guard: Prêt.',
      'Guard: Va.',
    ]);
  });
});

test('a line whose speaker varies has its own translation and its listed id, and each name is listed', async () => {
  const ink = `VAR me = "Sam (1)"\nReady. # speaker: Ada\nReady. # speaker: {me}\nWho? # speaker: {me == "": Bo|A stranger}`;
  const french = { 'Ada: Ready.': 'Prête.', '{me}: Ready.': 'Prêt.', 'A stranger': 'Un inconnu', 'Who?': 'Qui ?' };
  const { open, messages, languages } = await translated(ink, french);
  const run = open();
  readOn(run);
  expect(run.text.backlog.map(({ speaker, text }) => `${speaker}: ${text}`)).toEqual([
    'Ada: Prête.',
    'Sam (1): Prêt.',
    'Un inconnu: Qui ?',
  ]);
  languages.current = 'en';
  expect(run.text.backlog.map(({ id }) => id)).toEqual(messages.slice(0, 3).map(({ id }) => id));
});

test('a preferred language finds the translation in its script', () => {
  const translations = ['zh-CN', 'zh-TW', 'sr', 'sr-Latn'].map((language) => ({ language, messages: [] }));
  const chosen = (code) => createLanguages({ original: 'en', translations, preferred: [code] }).current;
  expect(['zh-HK', 'zh-Hant', 'zh', 'sr-Latn-RS', 'sr-RS', 'en-US@posix'].map(chosen).join()).toBe(
    'zh-TW,zh-TW,zh-CN,sr-Latn,sr,en',
  );
});

test('speaker and id tell equal lines apart, and what is missing or wrong falls back', async () => {
  const ink = `VAR x = "Ada"\nFine. # speaker: Ada\nFine. # speaker: Bo\nFine. # speaker: Ada # id: weather
    Fine. # speaker: Cy\nHi {x}. # speaker: {x}\nBye {x}.`;
  const french = {
    ...{ 'Ada: Fine.': 'Contente.', 'Bo: Fine.': 'Content.', 'Ada #weather: Fine.': 'Beau.', '(speaker): Bo': 'Beau' },
    ...{ 'Hi {x}.': 'Salut {x}.', 'Bye {x}.': 'Adieu {y}.' },
  };
  expect((await logOf(ink, french)).map(({ speaker, text, language }) => [speaker, text, language])).toEqual([
    ['Ada', 'Contente.', 'fr'],
    ['Beau', 'Content.', 'fr'],
    ['Ada', 'Beau.', 'fr'],
    ['Cy', 'Fine.', 'en'],
    ['Ada', 'Salut Ada.', 'fr'],
    [undefined, 'Bye Ada.', 'en'],
  ]);
});

describe('the language is no part of the world', () => {
  const INK = `VAR n = 3\nTake {n}? # speaker: Ada\n* {"a" != "b"} Take {n}[.] and run.\n* [Leave]\n- ~ n = 9\nDone.\n-> END`;

  test('a save in one goes on in the other, with its choices and its log', async () => {
    const { open, languages, messages } = await translated(INK, shout);
    languages.current = 'en';
    const english = open();
    const save = english.game.save();
    languages.current = 'fr';
    expect(english.game.save()).toBe(save);
    const { story, text, game } = open(save);
    story.advance();
    expect([text.line.text, ...texts(text.choices)]).toEqual(['TAKE 3?', 'TAKE 3.', 'LEAVE']);
    expect(text.line.id).toBe(messages[0].id);
    story.choose(0);
    story.advance();
    const later = open(game.save()).text;
    expect(texts(later.backlog)).toEqual(['TAKE 3?', 'TAKE 3.', 'TAKE 3 AND RUN.', 'DONE.']);
    languages.current = 'en';
    expect(texts(later.backlog)).toEqual(texts(story.backlog));
  });

  test('a restore, a fork, a rewind and a replay keep the translation', async () => {
    const { open, Tale, languages } = await translated(INK, shout);
    const run = open();
    const recording = record(run.game);
    run.game.step(2);
    readOn(run, 'Take 3.');
    run.game.step(2);
    const log = texts(run.text.backlog);
    expect(texts(storyText(run.game.fork(), Tale, languages).backlog)).toEqual(log);
    const other = open();
    replay(other.game, recording.export());
    other.game.step(4);
    expect(texts(other.text.backlog)).toEqual(log);
    recording.seek(1);
    expect(texts(run.text.backlog)).toEqual(['TAKE 3?']);
  });

  test('a backlog past its length keeps each line with its own values', async () => {
    const log = await logOf('VAR n = 0\n- (top) Line {n}.\n~ n++\n{n < 203: -> top}', shout);
    expect([log.length, log[0].text, log.at(-1)!.text]).toEqual([200, 'LINE 3.', 'LINE 202.']);
  });
});

test('languages are listed by their own names, chosen by preference, and checked', () => {
  const translations = ['fr', 'pt-BR'].map((language) => ({ language, messages: [] }));
  const make = (preferred) => createLanguages({ original: 'en', translations, preferred });
  expect([['de', 'fr-CA'], ['pt'], ['en-GB', 'fr'], ['ja']].map((each) => make(each).current)).toEqual([
    'fr',
    'pt-BR',
    'en',
    'en',
  ]);
  const languages = make([]);
  expect(languages.list.slice(0, 2)).toEqual([
    { code: 'en', name: 'English' },
    { code: 'fr', name: 'Français' },
  ]);
  const heard: string[] = [];
  languages.current$.subscribe((code) => heard.push(code));
  for (const code of ['fr', 'fr', 'en']) languages.current = code;
  expect(heard).toEqual(['en', 'fr', 'en']);
  expect(() => Object.assign(languages, { current: 'de' })).toThrow(/no language "de", only en, fr, pt-BR/);
  expect(() => createLanguages({ original: 'en_GB' })).toThrow(/language tag/);
  expect(() => createLanguages({ original: 'en', translations: ['/fr.po' as any] })).toThrow(/Vite plugin/);
});

describe('markup', () => {
  const spansOf = async (ink, french = {}) => (await logOf(ink, french, { markup: true })).at(-1)!.spans;
  const i = (...children) => ({ tag: 'i', children });

  test.for<[string, unknown[]]>([
    ['A <i>b <b>c</b></i>.', ['A ', i('b ', { tag: 'b', children: ['c'] }), '.']],
    [
      'A<pause=1.5><ruby=ka>x</ruby>',
      ['A', { tag: 'pause', value: 1.5, children: [] }, { tag: 'ruby', value: 'ka', children: ['x'] }],
    ],
    ['<i>One <>\ntwo</i>', [i('One two')]],
    ['<i>a <b>b</i>', [i('a <b>b')]],
    ['<lt>i>a', ['<i>a']],
    ['VAR s = "<b>x</b>"\n<i>{s}</i>', [i('<b>x</b>')]],
    ['VAR s = "</i>"\n<i>a{s}b</i>', [i('a</i>b')]],
    ['VAR s = "i"\n<{s}>a</{s}>', ['<i>a</i>']],
    ['{f()}\n== function f\n~ return "<i>a</i>"', ['<i>a</i>']],
    ['{f()}\n== function f\n<i>a</i>', [i('a')]],
  ])('%j is %j', async ([ink, spans]) => expect(await spansOf(ink)).toEqual(spans));

  test.for([
    '1 < 2 [sic] > 0',
    '<img src=x>a</img>',
    '<i>open',
    'shut</i>',
    '<speed=0>a</speed>',
    '<color=url(x)>a</color>',
    '<pause=soon>',
  ])('%j stays text', async (line) => expect(await spansOf(line)).toEqual([line]));

  test('may open in one part of a glued line and close in another', async () => {
    const french = { '<i>We ran': '<i>On court', 'home.</i>': 'chez nous.</i>' };
    expect(await spansOf('<i>We ran -> on\n== on\nhome.</i>\n-> END', french)).toEqual([i('On court chez nous.')]);
  });

  test('is text in a story that has not asked for it', async () => {
    expect((await logOf('<i>a</i> <lt>', {}))[0].spans).toEqual(['<i>a</i> <lt>']);
  });

  test('a translation has its own, and a value stays text in it, also in a choice after a load', async () => {
    const ink = 'VAR s = "<b>x</b>"\nWell?\n* [Be {s}]\n- -> END';
    const { open } = await translated(ink, { 'Be {s}': '<i>Être {s}</i>' }, { markup: true });
    const { story, text } = open(open().game.save());
    story.advance();
    expect(text.choices[0]).toMatchObject({ text: 'Être <b>x</b>', spans: [i('Être <b>x</b>')] });
  });
});
