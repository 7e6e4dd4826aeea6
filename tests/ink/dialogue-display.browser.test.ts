import axe from 'axe-core';
import { Compiler } from 'inkjs/full';
import { createGame, record } from 'tickstage';
import { defineInkStory, mountDialogue } from 'tickstage/ink';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { cdp } from 'vitest/browser';
import { box, image, RED, WHITE } from '../browser/support.js';
import { CROSSROADS, find, seen, staged, texts, tool } from './support.js';

const PHONE = { size: [360, 200] };
const LONG = 'The road went on and on, over the hill and down again. '.repeat(12).trim();
const portraits = { ada: image(2, 2, () => RED), ada_cross: image(2, 2, () => WHITE) };
const rect = (name) => find(name).getBoundingClientRect();
const root = () => document.querySelector<HTMLElement>('.tickstage-dialogue')!;

test('speaker and portrait come from tags', async () => {
  const ink = `A. # speaker: Ada\nB. #\u00a0Speaker\u00a0:Ada # portrait: ada_cross\nC. # speaker: Ada # portrait: lost
    D. # speaker: constructor\nE.`;
  const { story, pass } = await staged(ink, { portraits });
  const shown: unknown[] = [];
  for (; story.status === 'line'; story.advance()) {
    pass();
    shown.push([
      find('speaker').textContent,
      find('portrait').checkVisibility() && find('portrait').getAttribute('src'),
    ]);
  }
  expect(shown).toEqual([
    ['Ada', portraits.ada],
    ['Ada', portraits.ada_cross],
    ['Ada', portraits.ada],
    ['constructor', false],
    ['', false],
  ]);
});

test('choices keep the question over a line without words, but not over a goto', async () => {
  const ink = 'Well? # speaker: Ada\n# timer: 5\n* [Yes] \n-\n* [Sure]\n- -> END\n== shop\n# door\n* [Buy]\n- -> END';
  const { keys, pass, story } = await staged(ink);
  const shown = () => [pass(0.2), seen(), find('speaker').textContent, ...texts('choice')].slice(1);
  await keys(' ');
  expect(shown()).toEqual(['Well?', 'Ada', 'Yes']);
  await keys('1');
  expect(shown()).toEqual(['Well?', 'Ada', 'Sure']);
  story.goto('shop');
  expect(shown()).toEqual(['', '', 'Buy']);
});

test('story text stays text', async () => {
  const html = '<img src=x><b>&amp;</b>';
  const { keys } = await staged(`${html} # speaker: ${html}\n* ${html}\n- -> END`);
  await keys(' ');
  expect([seen(), ...texts('speaker').slice(0, 1), ...texts('choice')]).toEqual([html, html, html]);
  await keys(' ', 'l');
  expect(texts('chosen')).toEqual([html]);
  expect(root().querySelector('b, img[src=x]')).toBe(null);
});

describe('the typewriter', () => {
  test('reveals whole graphemes at its speed, and a press finishes the line before one goes on', async () => {
    const graphemes = ['👩‍👩‍👧', 'e\u0301', '🇯🇵', '𠮷', 'بِ'];
    const { pass, keys } = await staged(`${graphemes.join('')} and more\nNext.`, { charactersPerSecond: 5 });
    const stages = new Set();
    for (let i = 0; i < 21; i++) stages.add([pass(), seen()][1]);
    expect([...stages]).toEqual([0, 1, 2, 3, 4, 5].map((count) => graphemes.slice(0, count).join('')));
    await keys(' ');
    expect(seen()).toBe(`${graphemes.join('')} and more`);
    await keys(' ');
    expect(find('line').textContent).toBe('Next.');
  });

  test.for([
    'The extraordinarily long-winded lighthouse keeper waved at everybody.',
    'المصباح مطفأ منذ ثلاث ليالٍ، ولا أحد في القرية يخبرني بالسبب حتى الآن.',
    '灯台の明かりが消えて、もう三晩になるの。「どうして？」と聞いても、誰も教えてくれない。',
  ])('moves no word as it types %s', async (line) => {
    const { pass } = await staged(line, { charactersPerSecond: 20 }, PHONE);
    const rowOfEachCharacter = () =>
      [...find('line').children].flatMap(({ firstChild: text }: any) =>
        Array.from({ length: text?.length ?? 0 }, (_, i) => {
          const range = new Range();
          range.setStart(text, i);
          range.setEnd(text, i + 1);
          return text.data[i] === ' ' ? 0 : range.getBoundingClientRect().bottom;
        }),
      );
    const first = rowOfEachCharacter();
    expect(new Set(first.filter(Boolean)).size).toBeGreaterThan(1);
    for (let i = 0; i <= line.length; i++) expect([pass(), rowOfEachCharacter()][1]).toEqual(first);
    expect(seen()).toBe(line);
  });

  test('stands still in a pause, as does a line of only tags', async () => {
    const { game, story, pass } = await staged('One two.\n# shake', { charactersPerSecond: 20 });
    pass(0.2);
    const typed = seen();
    game.pause();
    pass(1);
    expect([typed, seen()]).toEqual(['One ', 'One ']);
    story.advance();
    pass(1);
    expect(story.status).toBe('line');
    game.resume();
    pass();
    expect(story.status).toBe('done');
  });

  test('is off with reduced motion, and so is every animation', async () => {
    const prefer = (value) =>
      cdp().send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-reduced-motion', value }] });
    onTestFinished(async () => void (await prefer('')));
    const { keys } = await staged('One.\nTwo.', { charactersPerSecond: 1 });
    await keys(' ');
    expect(root().getAnimations({ subtree: true })).toHaveLength(1);
    await prefer('reduce');
    await keys(' ');
    expect([seen(), root().getAnimations({ subtree: true })]).toEqual(['Two.', []]);
  });
});

test('a right-to-left line mirrors the box and its arrow keys, and a tag gives the language', async () => {
  const ink = 'Hello. # speaker: Ada\nمرحباً. # speaker: Ada # lang: ar\n* [نعم]\n* [لا]\n* [ربما]\n- -> END';
  const { keys } = await staged(ink, { portraits }, PHONE);
  const layout = () => [rect('portrait').x < rect('line').x, find('line').matches(':lang(ar)')];
  expect(layout()).toEqual([true, false]);
  await keys(' ');
  expect(layout()).toEqual([false, true]);
  await keys(' ', '{ArrowLeft}');
  expect(document.activeElement!.textContent).toBe('لا');
  expect(document.activeElement!.getBoundingClientRect().x).toBeLessThan(rect('choice').x);
});

describe('size', () => {
  test.for([
    [320, 180, 15],
    [1280, 720, 22],
  ])("is the page's, not the game's: in a view of %i by %i the text has %i pixels", async ([width, height, pixels]) => {
    await staged('One.', {}, { size: [width, height] });
    expect(getComputedStyle(find('line')).fontSize).toBe(`${pixels}px`);
    expect(rect('line').height).toBeCloseTo(find('line').offsetHeight, -0.5);
  });

  test('on a phone a long line is read page by page, and every choice can be brought into sight', async () => {
    const choices = Array.from({ length: 8 }, (_, i) => `* [The rather wordy answer number ${i}]`).join('\n');
    const { keys, story } = await staged(`${LONG}\n${choices}\n- -> END`, { portraits }, PHONE);
    expect(rect('panel').top).toBeGreaterThanOrEqual(0);
    await keys(' ');
    expect([story.status, find('text').scrollTop > 0]).toEqual(['line', true]);
    for (let i = 0; i < 9 && story.status === 'line'; i++) await keys(' ');
    for (let i = 0; i < 8; i++) {
      const { top, bottom } = document.activeElement!.getBoundingClientRect();
      expect([document.activeElement!.textContent!.at(-1), top >= 0, bottom <= rect('panel').top]).toEqual([
        `${i}`,
        true,
        true,
      ]);
      await keys('{ArrowDown}');
    }
  });
});

describe('a screen reader', () => {
  test('gets each line once and whole, from a region that is always there, and the focus on the choices', async () => {
    const { keys, pass, story } = await staged(CROSSROADS, { charactersPerSecond: 10 });
    const live = root().querySelector('[aria-live=polite]')!;
    const announced = [live.textContent];
    new MutationObserver(() => announced.push(live.textContent)).observe(live, { childList: true, subtree: true });
    expect([seen(), find('line').ariaHidden]).toEqual(['', 'true']);
    while (story.status === 'line') await keys(' ');
    expect(document.activeElement).toBe(find('choice'));
    await keys('1');
    pass(2);
    await keys(' ', ' ', ' ');
    expect(announced).toEqual(['Ada: One.', 'Bo: Which way?', 'Gone left.', 'Last.', '']);
    expect(live.checkVisibility()).toBe(true);
  });

  test.for([
    [[960, 540], CROSSROADS],
    [PHONE.size, CROSSROADS.replace('Which way?', LONG)],
  ])('axe finds no violation in a line, choices or the backlog at %j', async ([size, ink]) => {
    const { keys, story, pass } = await staged(ink, (game) => ({ portraits, rollback: record(game) }), { size });
    const check = async () => {
      const rules = { 'target-size': { enabled: true } };
      const { violations, passes } = await axe.run(root(), { rules });
      expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
      expect(passes.map(({ id }) => id)).toContain('button-name');
    };
    await check();
    for (let i = 0; i < 2; i++) {
      story.advance();
      pass();
      await check();
    }
    await keys('1', 'l');
    await check();
  });
});

test('takes a theme from any ancestor, its labels, and a parent of its own', async () => {
  const parent = box('width:400px;--dialogue-background:rgb(1, 2, 3);--dialogue-font-size:30px');
  await staged('One.', { parent, labels: { backlog: '履歴', next: '次へ' } });
  expect(getComputedStyle(find('panel'))).toMatchObject({ backgroundColor: 'rgb(1, 2, 3)', fontSize: '30px' });
  expect([tool('履歴').checkVisibility(), tool('Back').checkVisibility(), find('next').ariaLabel]).toEqual([
    true,
    false,
    '次へ',
  ]);
  expect(parent.offsetHeight).toBeGreaterThan(rect('panel').height);
});

test.for(['dialogue', 'view', 'game'])('disposing the %s leaves nothing behind', async (what) => {
  const run = await staged(CROSSROADS, { parent: box() });
  run[what].dispose();
  const press = new KeyboardEvent('keydown', { code: 'ArrowUp', cancelable: true });
  window.dispatchEvent(press);
  expect([root(), run.frame.waiting.size, press.defaultPrevented]).toEqual([null, 0, false]);
});

test('wrong arguments are refused with the culprit', async () => {
  const { view, Tale, dialogue, frame } = await staged('One.');
  dialogue.dispose();
  const using = (options) => () => mountDialogue(view, Tale, options);
  expect(using({ portrait: {} })).toThrow(/Did you mean "portraits"/);
  expect(using({ labels: { nxt: 'On' } })).toThrow(/Did you mean "next"/);
  expect(using({ portraits: { ada: undefined } })).toThrow(/portrait "ada"/);
  expect(using({ charactersPerSecond: 0 })).toThrow(/above 0/);
  expect(using({ profile: {} })).toThrow(/createSaveSlots\(game\).profile/);
  expect(using({ rollback: record(createGame({ objects: [] })) })).toThrow(/record\(game\) of the view's game/);
  for (const parent of [null, '#below']) expect(using({ parent })).toThrow(/parent .* must be an element/);
  const Stray = defineInkStory({ name: 'stray', source: new Compiler('One.').Compile().ToJson() });
  expect(() => mountDialogue(view, Stray)).toThrow(/"stray" is not among createGame's objects/);
  expect(frame.waiting.size).toBe(0);
  expect(() => mountDialogue(view, { name: 'hero' } as any)).toThrow(/defineInkStory, but got "hero"/);
  expect(() => mountDialogue(Promise.resolve(view) as any, Tale)).toThrow(/await mount/);
  expect(root()).toBe(null);
  view.dispose();
  expect(using({})).toThrow(/disposed/);
});

describe('ink in a browser', () => {
  test('a command after a line runs once, when that line is over', async () => {
    const ring = vi.fn();
    const { keys, game } = await staged('EXTERNAL ring()\nOne.\n~ ring()\nTwo.\nThree.', {}, { commands: { ring } });
    game.load(game.save());
    expect(ring).toHaveBeenCalledTimes(0);
    await keys(' ', ' ');
    expect([seen(), ring.mock.calls.length]).toEqual(['Three.', 1]);
  });

  test('saves at and just after a choice bring back the same choices and line', async () => {
    const { keys, game, story } = await staged(CROSSROADS);
    await keys(' ', ' ');
    const atChoices = game.save();
    story.choose(1);
    const after = game.save();
    await keys(' ', ' ');
    game.load(atChoices);
    expect([seen(), find('speaker').textContent, texts('choice')]).toEqual([
      'Which way?',
      'Bo',
      ['Left', 'Right', 'Home'],
    ]);
    game.load(after);
    expect([seen(), texts('choice')]).toEqual(['Gone right.', []]);
  });

  test("RANDOM follows the game's seed, also through a rollback", async () => {
    const rolls: unknown[] = [];
    for (const seed of [1, 1, 2]) {
      const { keys, view } = await staged('Roll.\n{RANDOM(1, 1000000)}', (game) => ({ rollback: record(game) }), {
        seed,
      });
      await keys(' ');
      rolls.push(seen());
      await keys('{Backspace}', ' ');
      expect(seen()).toBe(rolls.at(-1));
      view.dispose();
    }
    expect([rolls[0] === rolls[1], rolls[0] === rolls[2]]).toEqual([true, false]);
  });
});
