import { createSaveSlots, record, replay } from 'tickstage';
import { mountDialogue } from 'tickstage/ink';
import { describe, expect, test } from 'vitest';
import { CROSSROADS, find, seen, staged, texts, tool } from './support.js';

const recorded = (game) => ({ rollback: record(game) });
const canGoBack = () => tool('Back').ariaDisabled === 'false';
const WALK = 'EXTERNAL walk(x)\nHere.\n~ walk(10)\nThere.\n~ walk(20)\nFar.';
const walk = (game, x) => {
  game.named('hero').moveTo(x, 0, 1);
  return { until: 'arrived', from: game.named('hero') };
};

describe('rollback', () => {
  test('goes back a line at a time, over waits, and takes the world along', async () => {
    const { keys, pad, pass, game } = await staged(WALK, recorded, { commands: { walk } });
    const now = () => [seen(), game.named('hero').x];
    await keys(' ');
    expect(seen()).toBe(null);
    pass(1);
    await keys(' ');
    pass(1);
    expect(now()).toEqual(['Far.', 20]);
    await keys('{Backspace}');
    pass(3);
    expect([...now(), game.replaying]).toEqual(['There.', 10, false]);
    pad('LB');
    expect([...now(), canGoBack()]).toEqual(['Here.', 0, false]);
    const { stepCount } = game;
    tool('Back').click();
    expect(game.stepCount).toBe(stepCount);
  });

  test('lets the player choose differently, and the recording replays that', async () => {
    const { keys, story, game, rollback, pass } = await staged(CROSSROADS, recorded);
    await keys(' ', ' ', '1', ' ', '{PageUp}', '{PageUp}');
    expect([seen(), texts('choice')]).toEqual(['Which way?', ['Left', 'Right', 'Home']]);
    await keys('3', ' ', '{PageUp}');
    expect(story.backlog.map(({ text }) => text)).toEqual(['One.', 'Which way?', 'Home', 'Gone home.']);
    const [hash, steps] = [game.hash(), game.stepCount];
    replay(game, rollback.export());
    expect(seen()).toBe('One.');
    pass((steps - game.stepCount) / 20);
    expect([seen(), game.hash(), canGoBack()]).toEqual(['Gone home.', hash, false]);
  });

  test("passes over the game's own marks and lines of only tags, also within one step", async () => {
    const { rollback, pass } = await staged('One.\nTwo.\nThree.\n# shake', recorded);
    find('next').click();
    find('next').click();
    pass();
    rollback.mark();
    pass();
    tool('Back').click();
    expect(seen()).toBe('Two.');
    find('next').click();
    find('next').click();
    pass();
    expect(seen()).toBe(null);
    rollback.back(2);
    expect(seen()).toBe('Two.');
  });

  test('to a first line neither repeats nor keeps down the press that opened it', async () => {
    const ink = '-> END\n== talk\nFirst.\nSecond.\n-> END';
    const { pad, pass, game, heard } = await staged(ink, recorded, { opensAt: 'talk' });
    pad('A', 'A', 'LB');
    heard.length = 0;
    pass(1);
    expect([seen(), heard, game.input.held('talk')]).toEqual(['First.', [], false]);
  });

  test('does not reach back past a load, and works from there on', async () => {
    const { keys, game } = await staged('One.\nTwo.\nThree.', recorded);
    await keys(' ');
    const save = game.save();
    await keys(' ');
    game.load(save);
    expect([seen(), canGoBack()]).toEqual(['Two.', false]);
    await keys(' ', '{Backspace}');
    expect([seen(), canGoBack()]).toEqual(['Two.', false]);
  });

  test("follows another's rewind, and auto-advance leaves the recorded future alone", async () => {
    const { keys, pass, game, rollback } = await staged('One.\nTwo.\nThree.\nFour.', recorded);
    pass(5);
    await keys(' ', ' ');
    pass(1);
    rollback.seek(1);
    expect([seen(), canGoBack()]).toEqual(['One.', false]);
    tool('Auto').click();
    pass(4);
    expect([seen(), game.replaying]).toEqual(['One.', true]);
    pass(1.5);
    expect(seen()).toBe('Three.');
    await keys('{Backspace}');
    pass(3);
    expect([seen(), tool('Auto').ariaPressed]).toEqual(['Two.', 'false']);
  });

  test('ends where the recording does, and the story goes on without it', async () => {
    const small = (game) => ({ rollback: record(game, { maxBytes: 1, keyframeEvery: 10 }) });
    const { keys, pass, rollback } = await staged('One.\nTwo.\nThree.', small);
    await keys(' ');
    expect(canGoBack()).toBe(true);
    pass(2);
    expect(canGoBack()).toBe(false);
    rollback.stop();
    await keys(' ', '{Backspace}');
    expect(seen()).toBe('Three.');
  });
});

test('the backlog has the lines and picked choices, scrolls by key, and holds the story', async () => {
  const filler = 'Hm.\n'.repeat(30);
  const { keys, story, pass, heard } = await staged(filler + CROSSROADS, { auto: true });
  while (story.status === 'line') story.advance();
  pass();
  await keys('2', 'l');
  pass(5);
  expect(texts('list li').slice(30)).toEqual(['Ada One.', 'Bo Which way?', 'Right', 'Gone right.']);
  const page = find('entries');
  expect(page.scrollTop).toBeCloseTo(page.scrollHeight - page.clientHeight, -1);
  const bottom = page.scrollTop;
  await keys('{ArrowUp}');
  expect(page.scrollTop).toBeLessThan(bottom);
  await keys('{Escape}');
  expect([seen(), heard]).toEqual(['Gone right.', []]);
});

test('auto-advance gives a longer line more time, and stops at choices', async () => {
  const long = 'A much longer line, which takes its time to read.';
  const { pass, story } = await staged(`Hi.\n${long}\n* A\n* B\n- -> END`, { auto: true });
  pass(1);
  expect(seen()).toBe('Hi.');
  pass(2.5);
  expect(seen()).toBe(long);
  expect(story.status).toBe('line');
  pass(10);
  expect(story.status).toBe('choice');
});

test('skipping passes lines read in an earlier game, and stops at choices and at a new line', async () => {
  const options = (game) => ({ profile: createSaveSlots(game).profile });
  const { game, view, Tale, dialogue, profile, keys, pass, story } = await staged(CROSSROADS, options);
  const start = game.save();
  await keys(' ', ' ', '1', ' ', ' ');
  await expect.poll(() => profile.get('dialogue.read.tale')).toHaveLength(4);
  dialogue.dispose();
  game.load(start);
  mountDialogue(view, Tale, { profile, charactersPerSecond: 1 });
  const skip = () => {
    tool('Skip').click();
    pass(0.5);
    return [story.status, seen(), tool('Skip').ariaPressed];
  };
  await expect.poll(() => [game.step(), tool('Skip').ariaDisabled][1]).toBe('false');
  expect(skip()).toEqual(['choice', 'Which way?', 'false']);
  const fork = game.save();
  await keys('2');
  expect([skip(), story.line]).toEqual([['line', '', 'false'], 'Gone right.']);
  game.load(fork);
  await keys('1');
  expect(skip()).toEqual(['done', null, 'false']);
});

test('skipping stops at a new line also when lines appear at once', async () => {
  const { game, keys, pass } = await staged('One.\nTwo.\nThree.\nFour.');
  const start = game.save();
  await keys(' ');
  game.load(start);
  tool('Skip').click();
  pass(2);
  expect(seen()).toBe('Three.');
});
