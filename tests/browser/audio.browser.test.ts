import { createGame, defineObject } from 'tickstage';
import { mount } from 'tickstage/browser';
import { expect, onTestFinished, test, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { box, RATE, show, wave } from './support.js';

const Thing = defineObject({ name: 'thing' });

/** A tenth of a second at one level, so that a rendered sample shows the gain that it has had. */
const steady = (level) => wave(0.1, () => level);

function soundGame() {
  const sounds = [
    { name: 'beep', src: steady(0.5) },
    { name: 'word', src: steady(0.5), bus: 'voices', volume: 0.5 },
    { name: 'day', src: steady(0.4) },
    { name: 'night', src: steady(-0.4) },
  ];
  return createGame({ objects: [Thing], sounds, rooms: [{ name: 'home', persistent: true }, { name: 'away' }] });
}

/** Renders a second of sound. `script` maps moments to what happens then. The result reads a moment's level. */
async function listen(script) {
  const context = new OfflineAudioContext(2, RATE, RATE);
  const game = soundGame();
  const view = await show(game, { audioContext: context });
  for (const [time, act] of Object.entries(script)) {
    void context.suspend(Number(time)).then(() => {
      act(game.audio, view, game);
      game.step();
      return context.resume();
    });
  }
  const rendered = await context.startRendering();
  return (time, channel = 0) => Math.round(rendered.getChannelData(channel)[Math.round(time * RATE)] * 100) / 100 + 0;
}

test('a sound plays once, at its volume', async () => {
  const level = await listen({ 0: (audio) => audio.play('beep', { volume: 0.5 }) });
  expect([level(0.001), level(0.09), level(0.11)]).toEqual([0.25, 0.25, 0]);
});

test('pitch changes its rate', async () => {
  const level = await listen({ 0: (audio) => audio.play('beep', { pitch: 0.5 }) });
  expect([level(0.19), level(0.21)]).toEqual([0.5, 0]);
});

test('a sound whose stop a rollback has undone plays what is left of it', async () => {
  const beep = { id: 1, name: 'beep', volume: 1, pitch: 0.5, loop: false, at: undefined };
  const level = await listen({
    0: (audio) => audio.played.next({ ...beep, resumesAt: 0.12 }),
    0.32: (audio) => audio.played.next({ ...beep, resumesAt: 0.25 }),
  });
  expect([level(0.07), level(0.09), level(0.35)]).toEqual([0.5, 0, 0]);
});

test('a loop plays until it is stopped', async () => {
  let id = 0;
  const level = await listen({
    0: (audio) => {
      id = audio.play('beep', { loop: true });
    },
    0.64: (audio) => audio.stop(id),
  });
  expect([level(0.55), level(0.66)]).toEqual([0.5, 0]);
});

test('buses and the master multiply, each over its own sounds', async () => {
  const level = await listen({
    0: (audio, view) => {
      view.setVolume('voices', 0.4);
      audio.play('word');
    },
    0.32: (audio) => audio.play('beep'),
    0.64: (audio, view) => {
      view.setVolume('master', 0.5);
      audio.play('beep');
    },
  });
  expect([level(0.05), level(0.37), level(0.69)]).toEqual([0.1, 0.5, 0.25]);
});

test('a place pans a sound, a loop follows its instance, and far away it is silent', async () => {
  let thing: any;
  const level = await listen({
    0: (audio, _, game) => {
      thing = game.spawn(Thing, { x: 0, y: 240 });
      audio.play('beep', { at: thing, loop: true });
    },
    0.32: () => thing.teleport(640, 240),
    0.64: () => thing.teleport(5000, 240),
  });
  expect(level(0.25, 0)).toBeGreaterThan(level(0.25, 1) * 4);
  expect([level(0.55, 1), level(0.55, 0)]).toEqual([level(0.25, 0), level(0.25, 1)]);
  expect([level(0.85, 0), level(0.85, 1)]).toEqual([0, 0]);
});

test('music cross-fades, and a fade that is interrupted does not jump', async () => {
  const level = await listen({
    0: (audio) => audio.music('day'),
    0.16: (audio) => audio.music('night', { fade: 0.32 }),
    0.64: (audio) => audio.music('day', { fade: 0.32 }),
    0.8: (audio) => audio.music(null, { fade: 0.16 }),
  });
  expect([0.15, 0.24, 0.32, 0.55].map((time) => level(time))).toEqual([0.4, 0.2, 0, -0.4]);
  expect([0.799, 0.801, 0.99].map((time) => level(time))).toEqual([0, 0, 0]);
});

test('music asked for while sound is locked starts at the next gesture, also after a second suspension', async () => {
  const context = new AudioContext();
  onTestFinished(() => context.close());
  const meter = new AnalyserNode(context);
  meter.connect(context.destination);
  Object.defineProperty(context, 'destination', { value: meter });
  const level = () => {
    const samples = new Float32Array(32);
    meter.getFloatTimeDomainData(samples);
    return Math.round(samples[0] * 10) / 10;
  };
  await context.suspend();
  const game = soundGame();
  const view = await show(game, { audioContext: context });
  game.audio.music('day');
  game.audio.play('beep', { pitch: 0.001 });
  game.step();
  expect([context.state, level()]).toEqual(['suspended', 0]);
  await userEvent.click(view.canvas);
  // Only the music: the effect's moment has passed.
  await expect.poll(level, { timeout: 20_000 }).toBe(0.4);
  await context.suspend();
  game.audio.music('night');
  game.step();
  await userEvent.keyboard('x');
  await expect.poll(level, { timeout: 20_000 }).toBe(-0.4);
});

test('a sound that cannot be loaded and a bus that nobody uses are named', async () => {
  const game = createGame({ objects: [], sounds: [{ name: 'boom', src: 'data:text/plain,nothing' }] });
  await expect(mount(game, { parent: box() })).rejects.toThrow(/Sound "boom" could not be loaded from "data:text/);
  const view = await show(soundGame());
  expect(() => view.setVolume('voicess', 1)).toThrow(/Did you mean "voices"/);
});

test('a loop is silent while its instance waits in another room', async () => {
  const level = await listen({
    0: (audio, _, game) => audio.play('beep', { at: game.spawn(Thing, { x: 320, y: 240 }), loop: true }),
    0.32: (_, __, game) => game.gotoRoom('away'),
    0.64: (_, __, game) => game.gotoRoom('home'),
  });
  expect([0.25, 0.55, 0.85].map((time) => level(time))).toEqual([0.35, 0, 0.35]);
});

test('after a load a loop has the saved volume, though another had its id', async () => {
  const quiet = soundGame();
  quiet.audio.play('beep', { loop: true, volume: 0.2 });
  const level = await listen({
    0: (audio) => audio.play('beep', { loop: true }),
    0.32: (_, __, game) => game.load(quiet.save()),
  });
  expect([level(0.25), level(0.55)]).toEqual([0.5, 0.1]);
});

test('loops that end while sound is locked leave no nodes behind', async () => {
  const context = new AudioContext();
  onTestFinished(() => context.close());
  await context.suspend();
  const game = soundGame();
  await show(game, { audioContext: context });
  const [connect, disconnect] = (['connect', 'disconnect'] as const).map((name) => vi.spyOn(AudioNode.prototype, name));
  onTestFinished(() => void vi.restoreAllMocks());
  for (let i = 0; i < 20; i++) {
    const id = game.audio.play('beep', { loop: true });
    game.step();
    game.audio.stop(id);
  }
  game.step();
  // Two nodes for each, and the bus.
  expect([connect.mock.calls.length, disconnect.mock.calls.length]).toEqual([41, 40]);
});
