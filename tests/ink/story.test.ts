import { Compiler } from 'inkjs/full';
import { createGame, defineObject, definePath, defineSprite, record, replay, verifyDeterminism } from 'tickstage';
import { defineInkStory, storyOf } from 'tickstage/ink';
import { describe, expect, test, vi } from 'vitest';

const Walker = defineObject({ name: 'walker' });

function told(text, commands = {}, options = {}) {
  const Tale = defineInkStory({ name: 'tale', source: new Compiler(text).Compile().ToJson(), commands });
  const instances = [{ object: Walker, name: 'ann' }, { object: Tale }];
  const make = () => createGame({ objects: [Walker, Tale], rooms: [{ name: 'room', instances }], ...options });
  const open = (save?) => {
    const game = make();
    if (save) game.load(save);
    else game.start();
    return { game, story: storyOf(game, Tale) };
  };
  return { Tale, make, open, ...open() };
}

const walk = (game, who, x) => {
  game.named(who).moveTo(x, 0, 1);
  return { until: 'arrived', from: game.named(who) };
};
const shown = ({ status, line, tags, choices }) => [status, line, tags, choices.map(({ text }) => text)];

test('gives lines with their tags, then choices, then ends, and broadcasts each line', () => {
  const { game, story } = told('Hi <b>you</b>. # speaker: Ann\nWell?\n* [Stay # brave] You stay.\n* Go\n- -> END');
  const heard: unknown[] = [];
  game.tag$('tale.line').subscribe(({ args }) => heard.push(args));
  expect(shown(story)).toEqual(['line', 'Hi <b>you</b>.', ['speaker: Ann'], []]);
  story.advance();
  story.advance();
  story.advance();
  expect(shown(story)).toEqual(['choice', 'Well?', [], ['Stay', 'Go']]);
  expect(story.choices[0].tags).toEqual(['brave']);
  story.choose(0);
  story.advance();
  expect(story.status).toBe('done');
  expect(heard).toEqual([
    { text: 'Well?', tags: [] },
    { text: 'You stay.', tags: [] },
  ]);
  expect(story.backlog.map(({ text, chosen }) => (chosen ? `> ${text}` : text))).toEqual([
    'Hi <b>you</b>.',
    'Well?',
    '> Stay',
    'You stay.',
  ]);
});

test('variables are read, written and selected, also from a command', () => {
  const source =
    'VAR gold = 1\nLIST bag = (key), rope, (map)\nEXTERNAL pay()\nOne.\n~ gold += 2\n~ pay()\n{gold} gold.';
  const run = told(source, { pay: () => void run.story.variables.gold-- });
  const { game, story } = run;
  const seen: unknown[] = [];
  game.select(() => story.variables).subscribe((variables) => seen.push(variables));
  story.variables.gold = 10;
  story.advance();
  game.step(3);
  expect(story.line).toBe('11 gold.');
  expect(seen).toEqual([1, 11].map((gold) => ({ gold, bag: ['key', 'map'] })));
});

test('a wrong call is refused with the culprit, and the story goes on', () => {
  const { game, story } = told('VAR gold = 1\nOne.\n-> END\n== cellar\n= stairs\nDown.\n-> END');
  expect(() => story.choose(0)).toThrow(/no choice 0: it is at "line"/);
  expect(() => story.goto('celar')).toThrow(/no knot "celar". Did you mean "cellar"/);
  expect(() => Object.assign(story.variables, { glod: 1 })).toThrow(/Did you mean "gold"/);
  expect(() => Object.assign(story.variables, { gold: {} })).toThrow(/takes a number, string or boolean/);
  expect(() => defineInkStory({ name: 'raw', source: 'Hello.' })).toThrow(/"raw" is not compiled ink/);
  const damaged = { inkVersion: 21, root: ['evv', null] };
  expect(() => defineInkStory({ name: 'bad', source: damaged })).toThrow(/"bad" is not compiled ink.*evv/);
  story.goto('cellar.stairs');
  game.step();
  expect(story.line).toBe('Down.');
});

test('an error in ink, or a loop without a line, faults the story with its cause', () => {
  expect(() => told('-> on\n== on\n{false: -> END}').game.step()).toThrow(/"tale".*ran out of content/);
  expect(() => told('-> on\n== on\n-> on').game.step()).toThrow(/"tale".*loops without reaching a line, in on/);
});

test('goto refuses a knot that takes parameters', () => {
  const { story } = told('One.\n-> END\n== greet(who)\nHi, {who}.\n-> END');
  expect(() => story.goto('greet')).toThrow(/"greet" of story "tale" takes parameters/);
});

test('strings stay whole across a load, and floats from Inky stay floats', () => {
  const ink = 'VAR s = ""\n~ s = "v, 1.0"\nOne.\n{s}';
  const { game, open } = told(ink);
  const { story } = open(game.save());
  story.advance();
  expect(story.line).toBe('v, 1.0');
  const source = '\uFEFF{"inkVersion":21,"root":[["ev",7,2.0,"/","out","/ev","^, 2.0","\\n","end",null],"done",null]}';
  const Inky = defineInkStory({ name: 'inky', source });
  const other = createGame({ objects: [Inky] });
  other.spawn(Inky);
  expect(storyOf(other, Inky).line).toBe('3.5, 2.0');
});

test('lists and diverts read as names, and only ink writes them', () => {
  const { story } = told('LIST bag = (key), rope\nVAR way = -> cellar\nOne.\n-> way\n== cellar\n-> END');
  expect({ ...story.variables }).toEqual({ bag: ['key'], way: 'cellar' });
  for (const name of ['bag', 'way'])
    expect(() => Object.assign(story.variables, { [name]: 'rope' })).toThrow(/only ink can write/);
});

test('choices after a goto do not come with the line of an earlier conversation', () => {
  const { story } = told('Bye. # speaker: Ann\n-> END\n== shop\n* Buy\n- -> END');
  story.goto('shop');
  expect(shown(story)).toEqual(['choice', '', [], ['Buy']]);
});

describe('commands', () => {
  test('one that is missing, misspelt or no function is refused when the story is defined', () => {
    const define = (ink, commands) => () =>
      defineInkStory({ name: 'tale', source: new Compiler(ink).Compile().ToJson(), commands });
    const calls = 'EXTERNAL play_sound()\n~ play_sound()';
    const withFallback = `${calls}\n== function play_sound\n~ return`;
    expect(define(calls, { play_suond() {} })).toThrow(/EXTERNAL "play_sound".*Did you mean "play_suond"/);
    expect(define(withFallback, { playSound() {} })).toThrow(/EXTERNAL "play_sound".*Did you mean "playSound"/);
    expect(define(calls, { play_sound: 3 })).toThrow(/Command "play_sound" of story "tale" must be a function/);
    expect(define(withFallback, { spare() {} })).not.toThrow();
  });

  test.for<[unknown, RegExp]>([
    [Promise.resolve(), /"go" returned a promise/],
    [Number.NaN, /command "go" must be a finite number/],
    [{ untill: 5 }, /Did you mean "until"/],
    [{ until: null }, /must wait until a number of steps or an event/],
    [{ until: -1 }, /"until" is -1/],
    [{ until: '' }, /"until" is ""/],
    [{ until: 'arived' }, /Did you mean "arrived"/],
    [{ until: 'arrived' }, /must say in "from"/],
    [{ until: 'arrived', from: 'ann' }, /"from" is "ann"/],
    [{ until: 'arrived', from: undefined }, /"from" is undefined/],
    ...['step', 'pressed.talk', 'roomStart', 'outsideRoom', 'tweenEnd', 'tag.*'].map((until): [unknown, RegExp] => [
      { until },
      /cannot wait until/,
    ]),
  ])('a result that would be lost, or a wait that could never end, is refused: %j', ([result, message]) => {
    expect(() => told('EXTERNAL go()\n~ go()', { go: () => result }).game.step()).toThrow(message);
  });

  test.for<[string, (ann: any) => void]>([
    ['pathEnd', (ann) => ann.startPath('lane', 1)],
    ['animationEnd', (ann) => ann.play('wave')],
    ['alarm.wake', (ann) => ann.setAlarm('wake', 5)],
    ['tweenEnd.fade', (ann) => ann.tween({ alpha: 0 }, 5, 'steps', { id: 'fade' })],
    ['destroy', (ann) => ann.callLater(5, 'steps').subscribe(() => ann.destroy())],
    ['nod', (ann) => ann.sendLater({ type: 'nod' }, 5, 'steps')],
  ])('it can wait for %s from an instance that does not handle it', ([until, begin]) => {
    const go = (game) => {
      begin(game.named('ann'));
      return { until, from: game.named('ann') };
    };
    const sprites = [defineSprite({ name: 'wave', image: 'wave.png', width: 1, height: 1, frames: 2, fps: 20 })];
    const paths = [
      definePath({
        name: 'lane',
        points: [
          [0, 0],
          [5, 0],
        ],
      }),
    ];
    const { game, story } = told('EXTERNAL go()\n~ go()\nAfter.', { go }, { sprites, paths });
    expect(game.stepUntil(() => story.line === 'After.', { max: 10 })).toBeGreaterThan(2);
  });

  test('a wait that ends while the story is not active goes on when it is back', () => {
    const { game, story, Tale, open } = told('EXTERNAL go()\n~ go()\nAfter.', { go: () => ({ until: 'tag.knock' }) });
    const me = game.first(Tale)!;
    me.deactivate();
    game.broadcast('knock');
    game.step(3);
    me.activate();
    const loaded = open(game.save());
    for (const each of [game, loaded.game]) each.step();
    expect([story.line, loaded.story.line]).toEqual(['After.', 'After.']);
  });

  test('one after a line runs once, and only when that line is over, also across a load', () => {
    const ring = vi.fn(() => 3);
    const { game, open } = told('EXTERNAL ring(a)\nOne.\n~ temp n = ring("bell")\nIt rings {n} times.', { ring });
    const { story } = open(game.save());
    expect(ring).not.toHaveBeenCalled();
    story.advance();
    expect([story.line, ring.mock.calls.map(([, what]) => what)]).toEqual(['It rings 3 times.', ['bell']]);
  });

  test('waits come one after the other, and hold what follows them', () => {
    const source =
      'VAR there = false\nEXTERNAL walk(a, b)\nEXTERNAL rest()\nEXTERNAL listen()\n~ walk("ann", 5)\n~ there = true\n~ rest()\nSo, {listen()}hello.';
    const { game, story } = told(source, { walk, rest: () => ({ until: 10 }), listen: () => ({ until: 'tag.knock' }) });
    expect(game.stepUntil(() => story.variables.there)).toBe(5);
    game.broadcast('knock');
    game.step(30);
    expect(story.status).toBe('waiting');
    game.broadcast('knock');
    expect(shown(story).slice(0, 2)).toEqual(['line', 'So, hello.']);
  });

  test.each([
    ['One {rest()}\nTwo', ['One', 'Two']],
    ['One{rest()} two # loud', ['One two']],
    ['One <>\n~ rest()\ntwo', ['One two']],
  ])('a wait inside %j leaves its lines as they are, also across a load', (text, lines) => {
    const { game, open } = told(`EXTERNAL rest()\n${text}`, { rest: () => ({ until: 2 }) });
    const { game: loaded, story } = open(game.save());
    loaded.step(3);
    while (story.status === 'line') story.advance();
    expect(story.backlog.map((line) => line.text)).toEqual(lines);
  });

  test('a wait ends when its instance is destroyed, or with a goto', () => {
    const source = 'EXTERNAL walk(a, b)\n~ walk("ann", 20)\nThere.\n-> END\n== away\nGone.\nMore.\n-> END';
    const [lost, left] = [told(source, { walk }), told(source, { walk })];
    lost.game.named('ann').destroy();
    left.story.goto('away');
    for (const { game } of [lost, left]) game.step(30);
    expect([lost.story.line, left.story.line]).toEqual(['There.', 'Gone.']);
  });
});

describe('with the world', () => {
  const source = `EXTERNAL walk(a, b)
    - (top) You roll {RANDOM(1, 1000)}, {~red|green|blue}.
    ~ walk("ann", RANDOM(5, 20))
    Arrived.
    + [Again] -> top
    + [Once more] -> top`;
  const playOn = (Tale) => (game, step) => {
    const story = storyOf(game, Tale);
    if (step % 3 === 0 && story.status === 'choice') story.choose(step % 2);
    else if (step % 3 === 0) story.advance();
  };

  test("RANDOM follows the game's seed", () => {
    const [a, b, c] = [1, 1, 2].map((seed) => told(source, { walk }, { seed }).story.line);
    expect([a === b, a === c]).toEqual([true, false]);
  });

  test('a save just after a choice brings back the same line, and one at the choices the same choices', () => {
    const { game, story, open } = told('Pick.\n* A\n  Then this.\n* B\n- -> END');
    story.advance();
    expect(shown(open(game.save()).story)).toEqual(['choice', 'Pick.', [], ['A', 'B']]);
    story.choose(0);
    const loaded = open(game.save()).story;
    expect(shown(loaded)).toEqual(shown(story));
    loaded.advance();
    expect(loaded.line).toBe('Then this.');
  });

  test('it saves at every step, also while it waits', () => {
    const { make, Tale } = told(source, { walk });
    expect(() => verifyDeterminism(make, { steps: 120, input: playOn(Tale) })).not.toThrow();
  });

  test('it rewinds and replays', () => {
    const { game, story, make, Tale } = told(source, { walk });
    const recording = record(game);
    const past = Array.from({ length: 100 }, (_, i) => {
      playOn(Tale)(game, i + 1);
      game.step();
      return shown(story);
    });
    expect(new Set(past.map(([status]) => status))).toEqual(new Set(['line', 'waiting', 'choice']));
    const copy = make();
    replay(copy, recording.export());
    copy.step(100);
    expect(copy.hash()).toBe(game.hash());
    for (let step = 99; step > 0; step -= 7) {
      recording.seek(step);
      expect(shown(story)).toEqual(past[step - 1]);
    }
  });
});

describe('a save made before the story was edited', () => {
  const tale = (hall, cellar) => `VAR gold = 0\n-> hall\n== hall\n${hall}\n-> cellar\n== cellar\n${cellar}\n-> END`;
  const { game, story } = told(tale('One.\nTwo.\nThree.', 'Dark.'));
  story.advance();
  story.variables.gold = 5;
  const save = game.save();

  test('loads at the same place when other knots have changed', () => {
    const loaded = told(`${tale('One.\nTwo.\nThree.', 'New.\nDark.')}\n== attic\nDust.\n-> END`).open(save).story;
    loaded.advance();
    expect([loaded.line, loaded.variables.gold]).toEqual(['Three.', 5]);
  });

  test('loads when another knot has begun to count its visits, or has moved a label that it diverts to', () => {
    const hall = 'One.\nTwo.\n-> cellar.stairs';
    const before = told(tale(hall, '- (stairs) Dark.')).game.save();
    const loaded = told(tale(hall, '* Down, {hall}.\n** (stairs) Dark.\n-')).open(before).story;
    loaded.advance();
    expect(loaded.line).toBe('Two.');
  });

  test.for(['DONE', 'END'])('loads whatever was edited, once the story has come to %s', (end) => {
    const over = told(tale(`One.\n-> ${end}`, 'Dark.'));
    over.story.advance();
    const loaded = told('== cellar\nDamp.\n-> END').open(over.game.save()).story;
    expect(loaded.status).toBe('done');
    loaded.goto('cellar');
    expect(loaded.line).toBe('Damp.');
  });

  test('is refused, and does not go on from nearby, when a variable diverts to a stitch that is gone', () => {
    const ink = (stitch) =>
      `VAR way = -> hall\n~ way = -> cellar.${stitch}\n-> hall\n== hall\nOne.\nTwo.\n-> way\n== cellar\nDark.\n-> END\n= ${stitch}\nDown the ${stitch}.\n-> END`;
    const saved = told(ink('stairs')).game.save();
    expect(() => told(ink('steps')).open(saved)).toThrow(/holds in "way" a divert to "cellar.stairs", which is gone/);
  });

  test('is refused, naming the knot, when its line and those around it are gone; the running story stays', () => {
    const edited = told(tale('Zero.\nNone.', 'Dark.'));
    expect(() => edited.game.load(save)).toThrow(
      /story "tale" was saved in the knot "hall", which has been edited since/,
    );
    edited.story.advance();
    expect(edited.story.line).toBe('None.');
  });

  test('can be migrated to a knot, keeping its variables', () => {
    const migrate = ({ instances }) => void Object.assign(instances[1].vars, { resumeAt: 'cellar' });
    const loaded = told(tale('Zero.', 'Dark, {gold} gold.'), {}, { version: 2, migrate }).open(save).story;
    expect(loaded.line).toBe('Dark, 5 gold.');
  });

  test.for(['step', 'advance'])('is migrated also in a stored room, at the first %s there', (first) => {
    const open = (hall, options = {}) => {
      const Tale = defineInkStory({ name: 'tale', source: new Compiler(tale(hall, 'Dark.')).Compile().ToJson() });
      const rooms = [{ name: 'house', persistent: true, instances: [{ object: Tale }] }, { name: 'yard' }];
      const game = createGame({ objects: [Tale], rooms, ...options });
      return { game, story: storyOf(game, Tale) };
    };
    const old = open('One.\nTwo.').game;
    old.step();
    old.gotoRoom('yard');
    old.step();
    const migrate = ({ instances }) => void Object.assign(instances[0].vars, { resumeAt: 'cellar' });
    const { game, story } = open('Zero.', { version: 2, migrate });
    game.load(old.save());
    game.gotoRoom('house');
    game.stepUntil(() => story.status === 'line');
    if (first === 'step') game.step();
    else story.advance();
    game.step(3);
    expect([story.status, story.line]).toEqual(['line', 'Dark.']);
  });
});
