// What a page may do to a mixed game, and from where. A new feature that the page can change adds an edit here.

const EDITS = {
  spawn: (game, me, n) => game.spawn(me.object, { x: n }),
  destroy: (_, me) => me.destroy(),
  gotoRoom: (game, _, n) => game.gotoRoom(n % 2 ? 'first' : 'second'),
  restart: (game, _, n) => n > 6 && game.restart(),
  music: (game, _, n) => game.audio.music(n % 2 ? 'hum' : null),
  loop: (game, me) => game.audio.play('hum', { loop: true, at: me }),
  place: (_, me, n) => (me.x = n * 3),
  look: (_, me, n) => Object.assign(me, { alpha: n / 10, persistent: n % 2 === 0, depth: n }),
  speed: (_, me, n) => (me.vSpeed = n / 4),
  vars: (_, me, n) => (me.vars.gift = { n }),
  // Behaviours need their own vars to run.
  newVars: (_, me, n) => (me.vars = { n, health: me.vars.health, restless: me.vars.restless }),
  friend: (game, me) => (me.vars.friend = game.all(me.object).at(-1)),
  global: (game, _, n) => (game.globals.spawned = n),
  newGlobal: (game, me, n) => (game.globals.prize = n % 2 ? n : { me }),
  lostGlobal: (game) => delete game.globals.prize,
  bytes: (game, _, n) => (game.globals.fog[2] += n),
  tile: (game, _, n) => game.room.tiles('floor').set(n % 4, 0, n % 2),
  camera: (game, _, n) => (game.camera.zoom = 1 + n / 10),
  follow: (game, me) => game.camera.follow(me),
  shake: (game, _, n) => game.camera.shake(n, n),
  alarm: (_, me, n) => me.setAlarm('bell', n),
  tween: (_, me, n) => me.tween({ y: n }, n, 'steps'),
  nap: (_, me) => me.deactivate(),
  source: (game, _, n) => game.timeSource(`source${n}`)?.pause(),
  freeze: (game) => game.freeze(1),
  dice: (game) => game.random.int(9),
  send: (_, me) => me.send({ type: 'ping' }),
  broadcast: (game, me) => game.broadcast('shout', me),
  key: (game) => game.input.tap('Space'),
};

/** Each arranges for the edit, and returns any subscription that must end after the next step. */
const PLACES = {
  betweenSteps: (_, edit) => void edit(),
  afterASend(game, edit) {
    game.all()[0]?.send({ type: 'pong' });
    edit();
  },
  answer(game, edit) {
    const listening = game.tag$('click').subscribe(edit);
    game.broadcast('click');
    return listening;
  },
  phase: (game, edit) => game.phase$('step').subscribe(edit),
  timer: (game, edit) => game.callLater(1, 'steps').subscribe(edit),
  afterStep: (game, edit) => game.phase$('endStep').subscribe(() => game.afterStep(edit)),
  settled: (game, edit) => game.settled$.subscribe(edit),
};

/** Picks an edit and a place for it. Returns their names, and the code to call after the next step. */
export function editAtRandom(game, random, objects) {
  const [what, where] = [random.pick(Object.keys(EDITS)), random.pick(Object.keys(PLACES))];
  const [object, n] = [random.pick(objects), random.int(1, 9)];
  let isDone = false;
  const subscription = PLACES[where](game, () => {
    const me = game.first(object);
    if (isDone || !me) return;
    isDone = true;
    EDITS[what](game, me, n);
  });
  return { name: `${what} (${where})`, end: () => subscription?.unsubscribe() };
}
