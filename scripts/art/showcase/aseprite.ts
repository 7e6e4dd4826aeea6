import type { Bitmap } from '../bitmap.js';
import { grid } from './paint.js';

/** Animations of one size. Each tag has its frames, and the milliseconds for which each shows. */
export interface Sheet {
  readonly origin: readonly [x: number, y: number];
  readonly tags: Readonly<Record<string, readonly [frames: readonly Bitmap[], duration?: number]>>;
}

const COLUMNS = 8;

/** The two files of Aseprite's "Export Sprite Sheet", with tags and slices. */
export function exportSheet(name: string, { origin, tags }: Sheet): Record<string, Buffer | string> {
  const cels = Object.entries(tags).flatMap(([tag, [frames, duration = 100]]) =>
    frames.map((bitmap) => ({ tag, bitmap, duration })),
  );
  const { width: w, height: h } = cels[0].bitmap;
  const columns = Math.min(COLUMNS, cels.length);
  const bitmaps = cels.map(({ bitmap }) => bitmap);
  const image = grid(bitmaps, columns);
  const whole = { x: 0, y: 0, w, h };
  const frames = cels.map(({ duration }, i) => ({
    filename: `${name} ${i}.aseprite`,
    frame: { x: (i % columns) * w, y: Math.floor(i / columns) * h, w, h },
    rotated: false,
    trimmed: false,
    spriteSourceSize: whole,
    sourceSize: { w, h },
    duration,
  }));
  const meta = {
    image: `${name}.png`,
    format: 'RGBA8888',
    size: { w: image.width, h: image.height },
    scale: '1',
    frameTags: Object.keys(tags).map((tag) => ({
      name: tag,
      from: cels.findIndex((cel) => cel.tag === tag),
      to: cels.findLastIndex((cel) => cel.tag === tag),
      direction: 'forward',
    })),
    slices: [{ name: 'origin', keys: [{ frame: 0, bounds: whole, pivot: { x: origin[0], y: origin[1] } }] }],
  };
  const lines = frames.map((frame) => JSON.stringify(frame)).join(',\n  ');
  return {
    [`${name}.png`]: image.toPng(),
    [`${name}.json`]: `{ "frames": [\n  ${lines}\n ],\n "meta": ${JSON.stringify(meta)}\n}\n`,
  };
}
