import { describe, expect, test } from 'vitest';
import { worldOf } from '../../src/game/game.js';
import { Reload } from '../../src/hot/reload.js';
import { compiled, menu, readOn } from './playing.js';

/** Plays one script, and loads the save into another. */
async function patched(before, after, play: (run) => unknown = () => {}, options = {}) {
  const old = (await compiled(before)).open();
  play(old);
  return (await compiled(after)).open(old.game.save(), options);
}
const advancing = (times) => (old) => Array.from({ length: times }, () => old.story.advance());
const resumingAt = (resumeAt) => ({
  version: 2,
  migrate: ({ instances }) => void Object.assign(instances[0].vars, { resumeAt }),
});

describe('choices', () => {
  const hall = (...choices) => `VAR gold = 0\n-> hall\n== hall\nWell?\n${choices.join('\n')}\n- -> hall`;
  const [claim, ask, wait] = ['* [Claim]\n~ gold += 9', '* Ask[] about it.', '+ [Wait] Time passes.'];

  test.for<[string, string[], string[]]>([
    ['one is added above', ['* [New]', claim, ask, wait], ['New', 'Ask', 'Wait']],
    ['they are reordered', [wait, ask, claim], ['Wait', 'Ask']],
    ['it is removed', [ask, wait], ['Ask', 'Wait']],
    ['it is replaced', ['* [New] Other.', ask, wait], ['New', 'Ask', 'Wait']],
    ['it is reworded and moved', [ask, claim.replace('Claim', 'Take'), wait], ['Ask', 'Wait']],
    ['its body and condition change', [ask, '* {gold < 99} [Claim] Here.', wait], ['Ask', 'Wait']],
    ['it moves under a gather', ['* [New]', '-', claim, ask, wait], ['New']],
  ])('a used one stays used, and no other, when %s', async ([, choices, expected]) => {
    const run = await patched(hall(claim, ask, wait), hall(...choices), (old) => readOn(old, 'Claim'));
    readOn(run, 'Wait');
    expect(menu(run.story)).toEqual(expected);
  });

  test('those on the screen lead where they led, and one that is gone leaves the menu', async () => {
    const run = await patched(hall(claim, ask, wait), hall(wait, '* [New] No.', ask), readOn);
    expect(menu(run.story)).toEqual(['Ask', 'Wait']);
    expect(readOn(run, 'Ask')).toEqual(['Ask about it.', 'Well?']);
  });

  test('a used one whose text and body both change is known by its first words', async () => {
    const before = hall('* [Claim] He counts out the coins.', wait);
    const after = hall(ask, '* [Take] He counts out the coins.\n~ gold += 9', wait);
    const run = await patched(before, after, (old) => readOn(old, 'Claim'));
    readOn(run, 'Wait');
    expect(menu(run.story)).toEqual(['Ask', 'Wait']);
  });

  test('equal texts are told apart by the choice that they are under', async () => {
    const [a, b] = ['A', 'B'].map((name) => `+ [${name}]\n** [Yes]\n++ [No]`);
    const run = await patched(hall(a, b), hall(b, a), (old) => readOn(old, 'A', 'Yes'));
    readOn(run, 'A');
    expect(menu(run.story)).toEqual(['No']);
    readOn(run, 'No', 'B');
    expect(menu(run.story)).toEqual(['Yes', 'No']);
  });

  test('a menu of which nothing is left is refused', async () => {
    await expect(patched(hall(ask), hall(claim), readOn)).rejects.toMatchObject({
      code: 'story-edited',
      message: expect.stringContaining('in the knot "hall", at the choice "Ask"'),
    });
  });

  test('a used one that may be either of two is refused', async () => {
    const twice = hall('* [Go] Left.', '* [Go] Right.', wait);
    await expect(patched(hall('* [Go] On.', wait), twice, (old) => readOn(old, 'Go'))).rejects.toThrow(
      /a choice in the knot "hall" that cannot be told from others/,
    );
  });

  test('hot reload keeps a used one used', async () => {
    const run = (await compiled(hall(claim, wait))).open();
    readOn(run, 'Claim');
    new Reload(worldOf(run.game), { objects: [(await compiled(hall(ask, claim, wait))).Tale] }).apply();
    readOn(run);
    expect(menu(run.story)).toEqual(['Ask', 'Wait']);
  });
});

describe('lines', () => {
  const atB = ({ story }) => story.advance();

  test.for<[string, string[]]>([
    ['New\nA\nB\nC', ['C']],
    ['A\nB\nNew\nC', ['New', 'C']],
    ['A\nBee\nC', ['C']],
    ['A\nC', ['C']],
    ['B\nC', ['C']],
    ['A\nNew', ['New']],
    ['B\nA\nB\nC', ['C']],
    ['* [New]\n- A\nB\nC', ['C']],
    ['A\n{true:\nB\n}\nC', ['C']],
  ])('a story at B of A, B, C goes on in %j', async ([ink, lines]) => {
    expect(readOn(await patched('A\nB\nC', ink, atB))).toEqual(lines);
  });

  const knot = (ink) => `VAR n = 0\n-> k\n== k\n${ink}\n-> END`;

  test.for<[string, number, string, string[]]>([
    ['A\nB\nC', 0, 'Bee\nC', ['Bee', 'C']],
    ['A\nB', 0, 'Bee', ['Bee']],
    ['A {n}\nB', 0, 'Bee {k}', ['Bee 1']],
    ['A\nB\n* [Go] On.', 0, 'Bee\n* [Go] On.', ['Bee']],
    ['A\nB', 0, 'Bee\n* [Go] On.', ['Bee']],
    ['= s\nA\nB\nC', 0, '= s\nBee\nC', ['Bee', 'C']],
    ['Z\n- (g) A\nB\nC', 1, 'Z\n- (g) Bee\nC', ['Bee', 'C']],
    ['A\nB\nC\nD', 1, 'Cee\nD', ['Cee', 'D']],
    ['~ n++\nA\nB\nC\nD\nE {n}', 2, '~ n++\nDee\nE {n}', ['Dee', 'E 1']],
  ])('in %j after %i lines, a story goes on where the rewrite %j begins', async ([before, times, after, lines]) => {
    expect(readOn(await patched(knot(before), knot(after), advancing(times)))).toEqual(lines);
  });

  test('a story at the deleted first line of its opening goes on with the reworded next', async () => {
    expect(readOn(await patched('A\nB\nC', 'Bee\nC'))).toEqual(['Bee', 'C']);
  });

  test('a rewrite that would run logic twice is refused', async () => {
    const [before, after] = ['A\n~ n += 5\nB\nC\nD\nE', '~ n += 6\nDee\nE'].map(knot);
    await expect(patched(before, after, advancing(2))).rejects.toMatchObject({ code: 'story-edited' });
  });

  test('a wait in a function in a tunnel returns through edited callers', async () => {
    const tale = (extra, n) => `EXTERNAL rest()\n${extra}-> t ->\nOut.\n-> END\n== t\n${extra}In {f(${n})}.\n->->
      == function f(x)\n${extra && '~ x = x\n'}~ rest()\n~ return x`;
    expect(readOn(await patched(tale('', 1), tale('New.\n', 2)))).toEqual(['In 1.', 'Out.']);
  });

  test('a sequence keeps its count when a line is added above it', async () => {
    const tale = (extra) => `-> k\n== k\n${extra}{one|two|three}\n+ [On] -> k`;
    const run = await patched(tale(''), tale('{x|y|z}\n'), (old) => readOn(old, 'On'));
    expect(readOn(run, 'On')).toEqual(['x', 'three']);
  });

  test('a new temporary that the story is already past is refused by name', async () => {
    await expect(patched('A\nB\nC', '~ temp n = 2\nA\nB\nC {n}', atB)).rejects.toThrow(/now sets "n"/);
  });

  test('a divert in a variable follows its label', async () => {
    const tale = (extra) =>
      `VAR way = -> k\n~ way = -> k.b\nA\n-> way\n== k\n${extra}* (a) [A] No.\n* (b) [B] Yes.\n- -> END`;
    expect(readOn(await patched(tale(''), tale('* [New] New.\n')))).toEqual(['Yes.']);
  });
});

describe('what a story remembers', () => {
  const ranks = (items, test) => `LIST Rank = ${items}\n~ Rank = knight\n~ temp t = Rank\nA\n${test}`;

  test.for([
    ['page, squire, knight', '{Rank >= knight} {LIST_VALUE(t)}', 'true 3'],
    ['knight, page', '{Rank < page} {t + 1}', 'true page'],
  ])('list items keep their names in %s', async ([items, question, answer]) => {
    expect(readOn(await patched(ranks('page, knight', 'B'), ranks(items, question)))).toEqual([answer]);
  });

  test('an item that is gone leaves its lists, which keep their LIST', async () => {
    const after = 'LIST Rank = page, lord\nA\n{LIST_COUNT(Rank)} {LIST_ALL(Rank)}';
    expect(readOn(await patched(ranks('page, knight', 'B'), after))).toEqual(['0 page, lord']);
  });

  test('a variable that was assigned keeps its value, and one that never was takes its new first value', async () => {
    const tale = (n) => `VAR a = ${n}\nVAR b = ${n}\n~ a = 1\nA\n{a} {b}`;
    expect(readOn(await patched(tale(1), tale(2)))).toEqual(['1 2']);
  });

  test('visits that no line had asked about are known, also a load later', async () => {
    const tale = (
      label,
      question,
    ) => `-> cave\n== cave\n= pit\n+ ${label && '(slay)'} [Slay]\n- ${label && '(after)'} Done.
      + [Home] -> king\n== king\nHm.\n${question}\n-> END\n== sea\n-> END`;
    const { open } = await compiled(tale('', 'Hello.'));
    const old = open();
    readOn(old, 'Slay');
    const question = '{cave} {cave.pit} {cave.pit.slay} {cave.pit.after} {sea} {TURNS_SINCE(-> cave)}';
    const run = (await compiled(tale('yes', question))).open(open(old.game.save()).game.save());
    expect(readOn(run, 'Home')).toEqual(['Hm.', '1 1 1 1 0 2']);
  });

  test('counting every visit changes no count that the script reads', async () => {
    const run = (await compiled('VAR n = 0\nGo.\n- (outer)\n- (inner)\n~ n++\n{n < 3: -> inner}\n{outer}')).open();
    expect(readOn(run).at(-1)).toBe('1');
  });
});

describe('resumeAt', () => {
  const tale = (one) => `VAR n = 0\n-> one\n== one\n${one}\n-> two\n== two\nC\nD\n-> END\n== safe\nSafe {n}.\n-> END`;

  test('moves only a story that cannot be placed', async () => {
    const [before, after] = [tale('A\nB\nB2'), tale('Other.')];
    const runs = await Promise.all(
      [1, 3, 9].map((times) => patched(before, after, advancing(times), resumingAt('safe'))),
    );
    expect(runs.map(({ story }) => [story.status, story.line])).toEqual([
      ['line', 'Safe 0.'],
      ['line', 'C'],
      ['done', 'D'],
    ]);
  });

  test('that names no knot is refused', async () => {
    await expect(patched(tale('A\nB'), tale('X\n{n}\nY'), undefined, resumingAt('sfae'))).rejects.toThrow(
      /mean "safe"/,
    );
  });
});

describe('renamed', () => {
  const before = `VAR gold = 0\nLIST Rank = page, knight\nLIST Mood = calm\n~ Mood = calm\n-> inn\n== inn
    Well?\n* [Claim]\n~ gold += 9\n~ Rank = knight\n+ [Ask] {gold} {Rank} {Mood} {inn}\n- -> hall\n== hall\n-> inn`;
  const after = before
    .replace(/gold/g, 'coins')
    .replace(/knight/g, 'dame')
    .replace(/Mood/g, 'Air')
    .replace(/inn/g, 'pub');
  const renaming = (renamed) => ({
    version: 2,
    migrate: ({ instances }) => void Object.assign(instances[0].vars, { renamed }),
  });

  test('keeps the values, counts and position of what it names', async () => {
    const names = renaming({ gold: 'coins', 'Rank.knight': 'Rank.dame', Mood: 'Air', inn: 'pub' });
    const run = await patched(before, after, (old) => readOn(old, 'Claim'), names);
    expect([readOn(run, 'Ask'), menu(run.story)]).toEqual([['9 dame calm 2', 'Well?'], ['Ask']]);
    expect(run.game.first('tale').vars).not.toHaveProperty('renamed');
  });

  test('refuses a new name that the script lacks', async () => {
    await expect(patched(before, after, undefined, renaming({ gold: 'cions' }))).rejects.toThrow(/mean "coins"/);
  });
});
