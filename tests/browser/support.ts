import { createGame, defineObject } from 'tickstage';
import { mount } from 'tickstage/browser';
import { onTestFinished } from 'vitest';

/** An image as a data URL. `texel` gives [r, g, b, a] for each x and y. */
export function image(width, height, texel) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pixels = new ImageData(width, height);
  for (let i = 0; i < width * height; i++) pixels.data.set(texel(i % width, Math.floor(i / width)), i * 4);
  canvas.getContext('2d')!.putImageData(pixels, 0, 0);
  return canvas.toDataURL();
}

export function sprite(name, width, height, texel, rest = {}) {
  return { name, width, height, image: image(width, height, texel), ...rest };
}

export const RATE = 8000;

/** The URL of a sound. `level` gives the sample at each moment. */
export function wave(seconds, level) {
  const samples = new Int16Array(RATE * seconds).map((_, index) => level(index / RATE) * 32767);
  const words = (...values) => new Uint32Array(values);
  const format = words(16, 0x10001, RATE, RATE * 2, 0x100002);
  const parts = ['RIFF', words(36 + samples.byteLength), 'WAVEfmt ', format, 'data', words(samples.byteLength)];
  return URL.createObjectURL(new Blob([...parts, samples]));
}

export function box(css = '') {
  const parent = document.createElement('div');
  parent.style.cssText = `position:fixed;left:0;top:0;${css}`;
  document.body.append(parent);
  onTestFinished(() => parent.remove());
  return parent;
}

export async function show(game, options = {}) {
  const view = await mount(game, { parent: box(), scale: 'none', run: false, ...options });
  onTestFinished(() => view.dispose());
  return view;
}

/** Shows a game whose only instance has these handlers. */
export async function showDrawing(on, gameOptions = {}, mountOptions = {}) {
  const Artist = defineObject({ name: 'artist', on });
  const game = createGame({ objects: [Artist], width: 200, height: 120, ...gameOptions });
  const artist = game.spawn(Artist);
  return { game, artist, view: await show(game, mountOptions) };
}

export function snapshot({ canvas }) {
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(canvas, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const at = (x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
  /** The box around the pixels that pass the test: by default, those that are not black. */
  const extent = (test = ([r, g, b]) => r + g + b > 0) => {
    const found = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity, count: 0 };
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        if (!test(at(x, y))) continue;
        found.left = Math.min(found.left, x);
        found.top = Math.min(found.top, y);
        found.right = Math.max(found.right, x + 1);
        found.bottom = Math.max(found.bottom, y + 1);
        found.count++;
      }
    }
    return found;
  };
  return { width, height, data, at, extent };
}

export function override(target, key, value) {
  const own = Object.getOwnPropertyDescriptor(target, key);
  Object.defineProperty(target, key, { value, configurable: true, writable: true });
  onTestFinished(() => void (own ? Object.defineProperty(target, key, own) : delete target[key]));
}

/** Takes over the browser's frames. The result runs one at the time given. */
export function handFrames() {
  const waiting = new Map();
  let made = 0;
  override(window, 'requestAnimationFrame', (callback) => {
    waiting.set(++made, callback);
    return made;
  });
  override(window, 'cancelAnimationFrame', (id) => waiting.delete(id));
  const frame = (milliseconds) => {
    const callbacks = [...waiting.values()];
    waiting.clear();
    for (const callback of callbacks) callback(milliseconds);
  };
  return Object.assign(frame, { waiting });
}

export const RED = [255, 0, 0, 255];
export const GREEN = [0, 255, 0, 255];
export const BLUE = [0, 0, 255, 255];
export const WHITE = [255, 255, 255, 255];
export const BLACK = [0, 0, 0, 255];
export const CLEAR = [0, 0, 0, 0];
