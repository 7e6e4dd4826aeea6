import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { createGame, defineObject, type SpriteDefinition } from 'tickstage';
import { loadAseprite } from 'tickstage/formats';
import type { Outcome, Suite } from './samples-suite.js';

interface Exported {
  frames: Record<string, { frame: { x: number; y: number; w: number; h: number }; duration: number }>;
  meta: { frameTags?: { name: string; from: number; to: number; direction: string }[] };
}

/** For each millisecond of one round, the frame that the engine shows. */
function played(sprite: SpriteDefinition) {
  const frames = typeof sprite.frames === 'object' ? sprite.frames : [];
  const Player = defineObject({ name: 'player', sprite: sprite.name });
  const game = createGame({ objects: [Player], sprites: [sprite], stepsPerSecond: 1000 });
  const player = game.spawn(Player);
  const length = frames.reduce((sum, { duration = 0 }) => sum + duration, 0);
  return Array.from({ length }, () => {
    const frame = frames[Math.floor(player.imageIndex)];
    game.step(1, { draw: false });
    return frame;
  });
}

/** Each tag must start at the right end, and show each of its frames, for as long as the sheet's own JSON says. */
async function check(file: string): Promise<Outcome> {
  const { frames, meta }: Exported = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  const sprites = await loadAseprite(file, { read: (path) => readFileSync(path) });
  const all = Object.values(frames);
  const tags = meta.frameTags?.length ? meta.frameTags : [{ name: '', from: 0, to: all.length - 1, direction: '' }];
  assert.equal(sprites.length, tags.length);
  tags.forEach(({ name, from, to, direction }, index) => {
    assert.ok(existsSync(sprites[index].image), `There is no image ${sprites[index].image}.`);
    const shown = played(sprites[index]);
    const wanted = direction.endsWith('reverse') ? all.slice(from, to + 1).reverse() : all.slice(from, to + 1);
    let time = 0;
    for (const { frame, duration } of wanted) {
      for (const end = time + duration; time < end; time++) {
        const { x, y, width, height } = shown[time];
        const sameCentre = 2 * x + width === 2 * frame.x + frame.w && 2 * y + height === 2 * frame.y + frame.h;
        assert.ok(sameCentre, `Tag "${name}" shows the wrong frame after ${time} ms.`);
      }
    }
  });
  return { verdict: 'ok', note: `${sprites.map(({ name }) => name).join(', ')} play as the sheet says` };
}

export async function asepriteSuite(): Promise<Suite> {
  const takes = (file: string): boolean =>
    file.endsWith('.json') && /"app":.*aseprite/.test(readFileSync(file, 'utf8'));
  return { name: 'Aseprite', takes, check };
}
