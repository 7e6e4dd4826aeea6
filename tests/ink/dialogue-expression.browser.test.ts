import axe from 'axe-core';
import { createSaveSlots, record } from 'tickstage';
import { createLanguages } from 'tickstage/ink';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { cdp } from 'vitest/browser';
import { override } from '../browser/support.js';
import { CROSSROADS, find, seen, staged, texts, tool } from './support.js';

const MARKUP = { markup: true };

function inTwoLanguages() {
  const messages = [
    ['Ada', 'One.', 'Un, deux'],
    ['Bo', 'Which way?', 'Par où ?'],
    ['(choice)', 'Left', 'Gauche'],
    ['(choice)', 'Right', 'Droite'],
    ['(speaker)', 'Bo', 'Beau'],
    ['(label)', 'Log', 'Journal'],
  ] as const;
  return createLanguages({ original: 'en', translations: [{ language: 'fr', messages }] });
}

describe('markup', () => {
  test('styles the line, the choices and the log, and a screen reader gets the words alone', async () => {
    const ink = `VAR name = "<b>Al</b>"
      <i>No</i>, <color=f00>{name}</color> <ruby=かん>漢</ruby> <wave>ho</wave>.\n* <b>Go</b>\n- -> END`;
    const { keys } = await staged(ink, {}, MARKUP);
    expect(find('line').querySelector('em')!.textContent).toBe('No');
    expect([find('color').textContent, getComputedStyle(find('color')).color]).toEqual(['<b>Al</b>', 'rgb(255, 0, 0)']);
    expect(find('line').querySelector('rt')!.textContent).toBe('かん');
    expect(find('wave').getAnimations({ subtree: true })).toHaveLength(2);
    expect(find('spoken').textContent).toBe('No, <b>Al</b> 漢 ho.');
    await keys(' ');
    expect(find('choice').innerHTML).toBe('<strong>Go</strong>');
    await keys('l');
    expect(find('entries').querySelector('em')!.textContent).toBe('No');
    expect(find('entries').getAnimations({ subtree: true })).toEqual([]);
    expect((await axe.run('.tickstage-dialogue')).violations).toEqual([]);
  });

  test('pauses and speeds time the typing, and a press ends them', async () => {
    const ink = 'ab<pause=1>cd<speed=0.5>ef</speed><pause=9>gh';
    const { pass, keys } = await staged(ink, { charactersPerSecond: 10 }, MARKUP);
    const after = (seconds) => [pass(seconds), seen()][1];
    expect([0.2, 1, 0.2, 0.15, 0.05, 0.2, 2].map(after)).toEqual([
      'ab',
      'ab',
      'abcd',
      'abcd',
      'abcde',
      'abcdef',
      'abcdef',
    ]);
    await keys(' ');
    expect(seen()).toBe('abcdefgh');
  });

  test('neither moves nor pauses with reduced motion', async () => {
    const emulate = (value) =>
      cdp().send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-reduced-motion', value }] });
    await emulate('reduce');
    onTestFinished(() => emulate(''));
    await staged('<shake>a</shake><pause=5><pulse>b</pulse><wave>c</wave>', { charactersPerSecond: 1 }, MARKUP);
    expect([seen(), find('frame').getAnimations({ subtree: true })]).toEqual(['abc', []]);
  });
});

describe('a change of language', () => {
  test('keeps the share of the line, the highlighted choice and the open log', async () => {
    const { languages, pass, keys } = await staged(CROSSROADS, { languages: inTwoLanguages(), charactersPerSecond: 5 });
    pass(0.4);
    expect(seen()).toBe('On');
    languages.current = 'fr';
    expect([seen(), find('text').lang, tool('Journal').hidden]).toEqual(['Un, ', 'fr', false]);
    await keys(' ', ' ', ' ', ' ', '{ArrowDown}');
    expect([find('speaker').textContent, ...texts('choice')]).toEqual(['Beau', 'Gauche', 'Droite', 'Home']);
    expect([...find('choices').querySelectorAll('button')].map(({ lang }) => lang)).toEqual(['fr', 'fr', 'en']);
    languages.current = 'en';
    expect(document.activeElement!.textContent).toBe('Right');
    await keys('l');
    languages.current = 'fr';
    expect(texts('entry')).toEqual(['Ada Un, deux', 'Beau Par où ?']);
    expect(document.activeElement).toBe(find('entries'));
  });

  test('keeps rollback, and the lines that were read', async () => {
    const options = (game) => ({
      languages: inTwoLanguages(),
      rollback: record(game),
      profile: createSaveSlots(game).profile,
    });
    const { languages, keys } = await staged(CROSSROADS, options);
    expect(seen()).toBe('One.');
    await keys(' ');
    languages.current = 'fr';
    await keys('{Backspace}');
    expect([seen(), tool('Skip').ariaDisabled]).toEqual(['Un, deux', 'false']);
  });
});

describe('voices', () => {
  /** The URL of a silent WAV file. */
  function silence(seconds) {
    const length = 8000 * seconds;
    const [head, format] = [new Uint32Array([36 + length]), new Uint32Array([16, 0x10001, 8000, 8000, 0x80001])];
    const parts = [
      'RIFF',
      head,
      'WAVEfmt ',
      format,
      'data',
      new Uint32Array([length]),
      new Uint8Array(length).fill(128),
    ];
    return URL.createObjectURL(new Blob(parts, { type: 'audio/wav' }));
  }

  /** Starts at the second line, since a browser plays nothing before a press. */
  async function voiced(ink, options) {
    const made: HTMLAudioElement[] = [];
    const construct = (Real) => made[made.push(new Real()) - 1];
    override(window, 'Audio', new Proxy(Audio, { construct }));
    const run = await staged(`Start.\n${ink}`, options);
    await run.keys(' ');
    return { ...run, audio: made[0] };
  }
  const event = (audio, type) => new Promise((resolve) => audio.addEventListener(type, resolve, { once: true }));

  test('Auto waits for the end of one, which follows the volumes and a pause', async () => {
    const { audio, pass, view, game } = await voiced('A. # voice: a\nB.', { voices: { a: silence(200) } });
    tool('Auto').click();
    view.setVolume('voice', 0.5);
    view.setVolume('master', 0.5);
    pass(4);
    expect([seen(), audio.paused, audio.volume]).toEqual(['A.', false, 0.25]);
    game.pause();
    pass();
    expect(audio.paused).toBe(true);
    game.resume();
    pass();
    audio.currentTime = 199.99;
    await event(audio, 'ended');
    pass(0.5);
    expect(seen()).toBe('A.');
    pass(0.2);
    expect(seen()).toBe('B.');
  });

  test("goes by the line's id and the language, and stops with its line or the box", async () => {
    const voices = { a: silence(60), 'fr/a': silence(60), b: silence(60) };
    const ink = 'A. # id: a\nQuiet.\nB. # voice: b';
    const { audio, languages, keys, dialogue } = await voiced(ink, { voices, languages: inTwoLanguages() });
    const playing = () => !audio.paused && audio.src;
    expect(playing()).toBe(voices.a);
    languages.current = 'fr';
    expect(playing()).toBe(voices['fr/a']);
    await keys(' ');
    expect(playing()).toBe(false);
    await keys(' ');
    expect(playing()).toBe(voices.b);
    dialogue.dispose();
    expect(playing()).toBe(false);
  });

  test("a language with a region takes its own, or else its language's", async () => {
    const voices = { a: silence(60), 'fr/a': silence(60), 'fr-CA/a': silence(60) };
    const translations = ['fr-FR', 'fr-CA'].map((language) => ({ language, messages: [] }));
    const languages = createLanguages({ original: 'en', translations, preferred: ['fr-FR'] });
    const { audio } = await voiced('A. # voice: a', { voices, languages });
    expect(audio.src).toBe(voices['fr/a']);
    languages.current = 'fr-CA';
    expect(audio.src).toBe(voices['fr-CA/a']);
  });

  test('one that cannot be played is reported, and does not hold Auto', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const { pass } = await voiced('A. # voice: a\nB.', { voices: { a: 'data:audio/wav,nothing' }, auto: true });
    await expect.poll(() => warn.mock.calls.join()).toContain('data:audio/wav,nothing');
    pass(1.4);
    expect(seen()).toBe('B.');
  });
});
