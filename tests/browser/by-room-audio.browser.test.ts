import { createGame } from 'tickstage';
import { expect, onTestFinished, test, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { network } from './network.js';
import { override, RATE, show, wave } from './support.js';

const sound = (name, seconds, level) => ({ name, src: wave(seconds, level) });
const [beep, drip] = [sound('beep', 0.1, () => 0.5), sound('drip', 0.1, () => 0.25)];
/** The level of these two tells how far they have played. */
const jingle = sound('jingle', 10, (time) => time / 10);
const theme = sound('theme', 40, (time) => (Math.floor(time / 10) + 1) / 10);
const makeGame = () =>
  createGame({
    objects: [],
    sounds: [beep, jingle, theme],
    rooms: [{ name: 'home' }, { name: 'cave', sounds: [drip] }],
  });
const rounded = (level) => Math.round(level * 100) / 100;

async function offline(game = makeGame()) {
  const net = network();
  const context = new OfflineAudioContext(1, RATE / 20, RATE);
  const view = await show(game, { load: 'byRoom', audioContext: context });
  const heard = async () => {
    await vi.waitFor(() => expect(view.loading).toBe(false));
    return rounded((await context.startRendering()).getChannelData(0)[100]);
  };
  return { net, game, view, heard };
}

async function live(game, options = {}) {
  const context = new AudioContext();
  onTestFinished(() => context.close());
  const analyser = new AnalyserNode(context);
  analyser.connect(context.destination);
  override(context, 'destination', analyser);
  const [decode, connect] = [vi.spyOn(context, 'decodeAudioData'), vi.spyOn(context, 'createMediaElementSource')];
  const view = await show(game, { load: 'byRoom', audioContext: context, ...options });
  await userEvent.keyboard('x');
  const samples = new Float32Array(1);
  const level = () => {
    analyser.getFloatTimeDomainData(samples);
    return Math.abs(rounded(samples[0]));
  };
  const hears = (wanted) => vi.waitFor(() => expect(level()).toBe(wanted), 30_000);
  return { view, decode, hears, elements: () => connect.mock.calls.map(([element]) => element) };
}

function loadedAfter(music, seconds) {
  const [first, second] = [makeGame(), makeGame()];
  first.step(100);
  first.audio.music(music);
  first.step(seconds * 60);
  second.load(first.save());
  return second;
}

test('within one room, the oldest of what only code names is freed past 100 MB', async () => {
  const lines = ['a', 'b', 'c'].map((name) => sound(name, 0.1, () => 0));
  const { net, game, view } = await offline(createGame({ objects: [], sounds: lines }));
  const long = new AudioBuffer({ length: 10_000_000, sampleRate: RATE });
  override(BaseAudioContext.prototype, 'decodeAudioData', async () => long);
  for (const name of 'abacbca') {
    game.audio.play(name);
    game.step();
    await view.ready();
  }
  expect(net.asked).toEqual([0, 1, 2, 0].map((index) => lines[index].src));
});

test("a room's sounds come with it", async () => {
  const { net, game, view, heard } = await offline();
  expect(net.asked).toEqual([]);
  game.gotoRoom('cave');
  game.step();
  await view.ready();
  game.audio.play('drip');
  game.step();
  expect([view.loading, net.asked, await heard()]).toEqual([false, [drip.src], 0.25]);
});

test.each([false, true])(
  'an unforeseen sound is heard when it comes, though its room has gone (loop: %s)',
  async (loop) => {
    const { game, view, heard } = await offline();
    game.audio.play('beep', { loop });
    game.audio.stop(game.audio.play('beep', { loop, volume: 0.3 }));
    game.gotoRoom('cave');
    game.step();
    expect([view.loading, await heard()]).toEqual([true, 0.5]);
  },
);

test('a sound whose download fails is heard after a retry', async () => {
  const { net, game, view, heard } = await offline();
  net.broken.add(beep.src);
  game.audio.play('beep');
  await expect(view.ready()).rejects.toThrow('Sound "beep"');
  net.broken.clear();
  await view.ready();
  expect(await heard()).toBe(0.5);
});

test('after a load, music goes on from where it was in its round', async () => {
  expect(await (await offline(loadedAfter('jingle', 23))).heard()).toBe(0.3);
});

test('long music streams from where it was, goes on after a break, and lets go of its download', async () => {
  const game = loadedAfter('theme', 61);
  const { view, decode, hears, elements } = await live(game);
  await hears(0.3);
  expect(decode).not.toHaveBeenCalled();
  view.setVolume('music', 0.5);
  await hears(0.15);
  const [element] = elements();
  const reported = vi.fn();
  override(window, 'reportError', reported);
  element.pause();
  element.dispatchEvent(new Event('error'));
  await hears(0);
  await hears(0.15);
  expect(reported).toHaveBeenCalledOnce();
  game.audio.music('jingle');
  await view.ready();
  await vi.waitFor(() => expect(element.src).toBe(''), 30_000);
  expect([decode.mock.calls.length, elements().length]).toEqual([1, 1]);
});

test('a sound can choose whether it streams, and a stream that ends is let go of', async () => {
  const game = createGame({
    objects: [],
    sounds: [
      { ...beep, stream: true },
      { ...theme, stream: false },
    ],
  });
  const { view, hears, elements } = await live(game);
  game.audio.music('theme');
  await view.ready();
  await hears(0.1);
  game.audio.play('beep');
  await view.ready();
  await vi.waitFor(() => expect(elements().map(({ src }) => src)).toEqual(['']), 30_000);
});
