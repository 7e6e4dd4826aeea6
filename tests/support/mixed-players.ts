/** Every third game has several players. */
export const playersOf = (seed) => (seed % 3 === 1 ? 3 : 1);

export const PLAYER_DEEDS = {
  changeHands: (me, n) => (me.player = n > 7 ? undefined : n % me.game.inputs.length),
  obey: (me, n) => (me.y += me.input.pressed('fire', n) ? n : Number(me.input.joined)),
};

export function playOthers({ inputs, stepCount }) {
  for (const input of inputs.slice(1)) {
    const beat = stepCount + input.player * 3;
    if (beat % 11 === 0) input.tap('Space');
    if (beat % 14 === 0) input[beat % 28 ? 'join' : 'leave']();
  }
}
