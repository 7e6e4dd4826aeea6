import type { Gfx, Instance } from 'tickstage';
import { particles } from 'tickstage/particles';
import { createMachine } from 'xstate';
import { palette } from '../assets/palette.js';
import { dim, MIDDLE, write } from './drawing.js';
import { confetti } from './effects.js';
import { FULL_LIFE, Hero } from './hero.js';
import { defineObject, type Lamplight } from './types.js';
import { MAX_RANK, needed, UPGRADE_NAMES, UPGRADES, type UpgradeName } from './upgrades.js';

const CARD = { width: 112, height: 116, top: 78, pitch: 122 };

interface Vars {
  offer: UpgradeName[];
  chosen: number;
}

function middleOf({ offer }: Vars, card: number): number {
  return MIDDLE + (card - (offer.length - 1) / 2) * CARD.pitch;
}

function cardUnderPointer({ game, vars }: Instance<Vars>): number {
  const { screenX, screenY } = game.input.pointer;
  if (screenY < CARD.top || screenY > CARD.top + CARD.height) return -1;
  return vars.offer.findIndex((_, card) => Math.abs(screenX - middleOf(vars, card)) <= CARD.width / 2);
}

function move({ game, vars }: Instance<Vars>, by: number): void {
  vars.chosen = (vars.chosen + by + vars.offer.length) % vars.offer.length;
  game.audio.play('blip');
}

function deal(game: Lamplight): UpgradeName[] {
  const { random, globals } = game;
  const left: UpgradeName[] = UPGRADE_NAMES.filter(
    (name) => name !== 'supper' && (globals.ranks[name] ?? 0) < MAX_RANK,
  );
  // To one who is hardly hurt, it would be a wasted card.
  if (left.length < 3 || (game.first(Hero)?.vars.health.hp ?? 0) < FULL_LIFE * 0.7) left.push('supper');
  return Array.from({ length: Math.min(3, left.length) }, () => left.splice(random.int(left.length - 1), 1)[0]);
}

function drawCards({ game, vars }: Instance<Vars>, gfx: Gfx): void {
  dim(gfx, 0.6);
  write(gfx, `Level ${game.globals.level}`, MIDDLE, 40, { scale: 3, color: palette.gold });
  for (const [card, name] of vars.offer.entries()) {
    const isChosen = card === vars.chosen;
    const [x, top] = [middleOf(vars, card), CARD.top - (isChosen ? 4 : 0)];
    const rank = game.globals.ranks[name] ?? 0;
    const box = [x - CARD.width / 2, top, CARD.width, CARD.height] as const;
    gfx.rect(...box, { color: isChosen ? palette.dusk : palette.night });
    gfx.rect(...box, { color: isChosen ? palette.gold : palette.slate, outline: isChosen ? 2 : 1 });
    gfx.sprite('haze', x, top + 28, { xScale: 2.4, yScale: 2, tint: palette.orange, alpha: isChosen ? 0.7 : 0.25 });
    gfx.sprite('icons', x, top + 28, { imageIndex: UPGRADE_NAMES.indexOf(name), xScale: 3, yScale: 3 });
    write(gfx, name, x, top + 49, { scale: 2, color: isChosen ? palette.gold : palette.cream });
    write(gfx, UPGRADES[name][Math.min(rank, 1)], x, top + 71, { width: CARD.width - 10, color: palette.mist });
    for (let pip = 0; name !== 'supper' && pip < MAX_RANK; pip++) {
      const color = pip < rank ? palette.orange : pip === rank ? palette.cream : palette.ink;
      gfx.rect(x - 24 + pip * 10, top + 105, 8, 4, { color });
    }
  }
}

/** Holds the world still for a new level. It tells of the choice by a tag, and knows no weapon. */
export const Menu = defineObject({
  name: 'menu',
  depth: -200,
  runsWhilePaused: true,
  vars: { offer: [], chosen: 0 } as Vars,
  machine: createMachine({
    initial: 'closed',
    states: {
      closed: {
        always: { guard: 'hasEarnedLevel', target: 'cards' },
        on: { 'tag.onDawn': 'gone', 'tag.onHeroFell': 'gone' },
      },
      cards: {
        entry: ['hold', 'offer'],
        initial: 'dealing',
        states: {
          // Or a key that was meant for walking would choose.
          dealing: { after: { 300: 'choosing' } },
          choosing: {
            on: {
              'pressed.confirm': 'chosen',
              'pressed.tap': { guard: 'isOnCard', target: 'chosen', actions: 'point' },
            },
          },
          chosen: { type: 'final' },
        },
        onDone: { target: 'closed', actions: ['release', 'grant'] },
      },
      gone: {},
    },
  }),
  guards: {
    hasEarnedLevel: ({ game: { globals } }) => globals.experience >= needed(globals.level),
    isOnCard: (me) => cardUnderPointer(me) >= 0,
  },
  actions: {
    hold: (me) => me.game.pause(),
    release: (me) => me.game.resume(),
    offer({ game, vars }) {
      game.globals.experience -= needed(game.globals.level++);
      vars.offer = deal(game);
      vars.chosen = 0;
      game.audio.play('fanfare');
      game.plugin(particles).burst(confetti, { x: MIDDLE, y: 50 });
    },
    point(me) {
      me.vars.chosen = cardUnderPointer(me);
    },
    grant(me) {
      const { ranks } = me.game.globals;
      const name = me.vars.offer[me.vars.chosen];
      if (name !== 'supper') ranks[name] = (ranks[name] ?? 0) + 1;
      me.game.audio.play('blip', { pitch: 1.5 });
      me.game.broadcast('onUpgrade', me, { name });
    },
  },
  during: {
    cards: { drawGui: drawCards },
    'cards.choosing': { 'pressed.left': (me) => move(me, -1), 'pressed.right': (me) => move(me, 1) },
  },
});
