import { createGame } from 'tickstage';
import { expect, test } from 'vitest';
import { allow, makeGame } from './arena.js';
import { duel } from './support.js';

const text = (message) => new TextEncoder().encode(typeof message === 'string' ? message : JSON.stringify(message));
const event = (...parts) => [text([200, null, parts])];

test.each([
  ['bytes that are no text', 'malformed', [Uint8Array.of(255, 254)]],
  ['no JSON', 'malformed', [text('{')]],
  ['an unknown message', 'malformed', [text({ type: 'win' })]],
  ['input that names a player', 'malformed', [text([0, 200, [[128]]])]],
  ['a level past the top', 'malformed', [text([200, [[129]]])]],
  ['too many actions', 'malformed', [text([200, [[1, 1, 1, 1]]])]],
  ['input for an old step', 'malformed', [text([3])]],
  ['input far ahead', 'malformed', [text([5000])]],
  ['an event that is not allowed', 'event-refused', event('hit', 3, '{}')],
  ['an event that is no JSON', 'malformed', event('taunt', 3, '{')],
  ['an event with a prototype', 'malformed', event('taunt', 3, '{"__proto__":{}}')],
  ['a command without a list', 'malformed', event('command.weather.blow', null, '1')],
  ['hashes of the future', 'malformed', [text({ type: 'hashes', from: 9000, hashes: [1] })]],
  ['a save that nobody asked for', 'malformed', [text({ type: 'save', step: 1, save: '' })]],
  ['another protocol', 'other-version', [text({ type: 'hello', protocol: 0 })]],
  ['a large message', 'too-large', [new Uint8Array(8193)]],
  ['too many messages', 'too-fast', Array(601).fill(text({ type: 'ping', tick: 1 }))],
])('%s drops that client, and no other', (_, code, messages) => {
  const { a, b, run } = duel({ server: true });
  for (const bytes of messages) b.transport.send(bytes);
  const before = a.game.stepCount;
  run(60);
  expect(b.errors.map((error) => error.code)).toEqual([code]);
  expect([a.errors, a.match.seats]).toEqual([[], ['present', 'empty']]);
  expect(a.game.stepCount).toBeGreaterThan(before + 57);
});

test('damaged messages never stop the server or the other player', () => {
  for (let seed = 0; seed < 25; seed++) {
    const { random } = createGame({ objects: [], seed });
    const { a, b, run } = duel({ server: { referee: makeGame, allow } });
    const send = b.transport.send.bind(b.transport);
    b.transport.send = (bytes) => {
      if (random.chance(0.15)) bytes[random.int(bytes.length - 1)] = random.pick([...text('0123456789-[]"')]);
      send(bytes);
    };
    run(60, (tick) => b.game.broadcast('vote', null, { n: tick }));
    expect([a.errors, a.match.status, a.match.confirmedStep > 70]).toEqual([[], 'playing', true]);
  }
});

test('a match takes 16 spectators', () => {
  const { join, run } = duel({ server: true });
  const watchers = Array.from({ length: 17 }, () => join({ player: 'spectator' }));
  run(10);
  expect(watchers.map(({ match }) => match.status)).toEqual([...Array(16).fill('playing'), 'ended']);
});
