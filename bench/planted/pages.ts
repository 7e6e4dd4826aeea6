import { createGame, defineObject, type Game, type Instance } from 'tickstage';
import { defineInkStory, storyOf } from 'tickstage/ink';
import source from './ferry.ink';
import { hasFault, oneOfEach, type Planted } from './kit.js';

/** Buttons in a row, which hand their label to `press`. */
function buttonGame(labels: readonly string[], globals: object, press: (game: Game, label: string) => void): Game {
  const Button = defineObject({
    name: 'button',
    screenSpace: true,
    mask: { x: 0, y: 0, width: 40, height: 24 },
    on: { 'pointer.down': (me: Instance) => press(me.game, me.name as string) },
  });
  const instances = labels.map((name, index) => ({ object: Button, name, x: 20 + index * 60, y: 200 }));
  return createGame({ objects: [Button], rooms: [{ name: 'room', instances }], globals: { ...globals } });
}

export const shop: Planted = {
  name: 'shop',
  bug: 'A member who has a coupon can buy the sword for more than is in the purse',
  make: (isMended) =>
    buttonGame(
      ['work', 'inn', 'join', 'coupon', 'sword', 'dice'],
      { gold: 0, member: false, coupon: false },
      ({ globals }, label) => {
        const pay = (price: number, needed = price): boolean => {
          if (globals.gold < needed) return false;
          globals.gold -= price;
          return true;
        };
        if (label === 'work') globals.gold = Math.min(globals.gold + 1, 30);
        if (label === 'inn') pay(2);
        if (label === 'dice') globals.gold >>= 1;
        if (label === 'join' && !globals.member) globals.member = pay(8);
        if (label === 'coupon' && globals.member && !globals.coupon) globals.coupon = pay(6);
        const price = globals.coupon ? 16 : 20;
        if (label === 'sword') pay(price, globals.coupon && !isMended ? price - 4 : price);
      },
    ),
  options: { invariants: { solvent: (game) => game.globals.gold >= 0 } },
  isFound: ({ broken }) => broken.solvent !== undefined,
};

const ferryTale = (isMended: boolean) =>
  defineInkStory({
    name: 'tale',
    source,
    commands: {
      ring(game) {
        const isSilent = storyOf(game, game.all()[1].object).variables.has_bell && !isMended;
        if (!isSilent) game.all()[0].setAlarm('row', 40);
        return { until: 'tag.landed' };
      },
    },
  });
const Ferryman = defineObject({ name: 'ferryman', on: { 'alarm.row': (me) => me.game.broadcast('landed') } });
const TALES = [ferryTale(false), ferryTale(true)];

export const ferry: Planted = {
  name: 'ferry',
  bug: 'Whoever has taken the bell waits for a ferry that nothing calls',
  make: (isMended) => oneOfEach({ objects: [Ferryman, TALES[Number(isMended)]] }),
  options: {},
  isFound: ({ deadEnds }) => deadEnds.some(({ lastInput }) => /Call the ferry|read on/.test(lastInput ?? '')),
  isMet(game) {
    const { status, variables } = storyOf(game, TALES[0]);
    return status === 'waiting' && variables.has_bell;
  },
};

export const cards: Planted = {
  name: 'cards',
  bug: 'The page can draw from an empty deck, once every card is held or burnt',
  make(isMended) {
    const Table = defineObject({
      name: 'table',
      vars: { deck: 14, hand: 0, pile: 0, burnt: 0 },
      on: {
        take({ vars }) {
          if (vars.hand === 3) return;
          if (vars.deck === 0) Object.assign(vars, { deck: vars.pile, pile: 0 });
          if (vars.deck === 0 && isMended) return;
          if (vars.deck === 0) throw new Error('There is no card to draw.');
          vars.deck--;
          vars.hand++;
        },
        discard: ({ vars }) => Object.assign(vars, { pile: vars.pile + vars.hand, hand: 0 }),
        burn: ({ vars }) => vars.hand === 3 && Object.assign(vars, { burnt: vars.burnt + 1, hand: 2 }),
        concede: ({ vars }) => Object.assign(vars, { deck: 14, hand: 0, pile: 0, burnt: 0 }),
      },
    });
    return oneOfEach({ objects: [Table] });
  },
  options: {
    events: Object.fromEntries(
      ['take', 'discard', 'burn', 'concede'].map((type) => [type, { to: 'table', event: { type } }]),
    ),
  },
  isFound: hasFault('no card to draw'),
};
