import { defineObject, record, replay } from 'tickstage';
import { mountInspector } from 'tickstage/inspector';
import { describe, expect, onTestFinished, test } from 'vitest';
import { page, userEvent } from 'vitest/browser';
import rewindStory from '../../stories/rewind.js';
import { seen, staged } from '../ink/support.js';
import { drop, exported, find, inspected, panelBox, press, scrub, soon, texts, Walker, yard } from './support.js';

/** Plays for 100 steps with some input, and returns the hash after each. */
function play({ game, pass }) {
  const hashes = [game.hash()];
  for (let step = 1; step <= 100; step++) {
    if (step === 10) game.broadcast('noise');
    if (step === 20) game.input.press('ArrowRight');
    if (step === 70) game.input.release('ArrowRight');
    pass(1);
    hashes.push(game.hash());
  }
  return hashes;
}

describe('the frame loop', () => {
  test('pauses, steps and plays on, and the game is never paused', async () => {
    const { game, pass } = await inspected();
    pass(5);
    const hash = game.hash();
    await press('Pause');
    pass(30);
    expect([game.stepCount, game.paused, game.hash()]).toEqual([5, false, hash]);
    await press('Step');
    await press('Step');
    pass(30);
    expect([game.stepCount, texts('.clock')]).toEqual([7, ['step 7']]);
    await press('Step back');
    expect([game.stepCount, texts('.clock')]).toEqual([6, ['step 6 of 7']]);
    await press('Play');
    pass(10);
    expect(game.stepCount).toBe(16);
  });

  test('slows down, and keeps its speed through a pause', async () => {
    const { game, pass } = await inspected();
    await page.getByRole('combobox', { name: 'Speed' }).selectOptions('0.25');
    pass(40);
    expect(game.stepCount).toBe(10);
    await press('Pause');
    await press('Play');
    pass(40);
    expect(game.stepCount).toBe(20);
  });

  test('a view without one can still be stepped', async () => {
    const { game } = await inspected(yard(), {}, { run: false });
    await press('Step');
    expect([game.stepCount, find('[aria-label=Pause]').disabled]).toEqual([1, true]);
  });

  test('after a click on a button, the keys are the game’s again; with the focus in the panel they are not', async () => {
    const { game, pass } = await inspected();
    await press('Masks');
    await userEvent.keyboard('{ArrowRight>}');
    pass(3);
    await userEvent.keyboard('{/ArrowRight}');
    pass(1);
    find('.masks').focus();
    await userEvent.keyboard('{ArrowRight>}');
    pass(3);
    await userEvent.keyboard('{/ArrowRight}');
    expect(game.first(Walker).x).toBe(203);
  });

  test.each(['slider', 'combobox'] as const)(
    'after a click on the %s, the first arrow key is the game’s',
    async (role) => {
      const { game, pass } = await inspected();
      pass(10);
      await soon(() => find('[type=range]').max).toBe('10');
      await page.getByRole(role).click();
      // Closes the list, unchanged.
      if (role === 'combobox') await userEvent.keyboard('{Escape}');
      const step = game.stepCount;
      await userEvent.keyboard('{ArrowRight>}');
      game.step(3);
      await userEvent.keyboard('{/ArrowRight}');
      game.step(3);
      expect([game.first(Walker).x, game.stepCount, find('select').value]).toEqual([203, step + 6, '1']);
    },
  );
});

describe('the time slider', () => {
  test('reaches each step as it was, and plays the future from there', async () => {
    const scene = await inspected();
    const { game, pass } = scene;
    const hashes = play(scene);
    for (const step of [80, 3, 45, 100, 0, 30]) {
      scrub(step);
      pass(2);
      expect([game.stepCount, game.hash()]).toEqual([step, hashes[step]]);
    }
    await press('Play');
    pass(70);
    expect(game.hash()).toBe(hashes[100]);
  });

  test('follows a real mouse and, after Tab, the arrow keys, and a mouse over the game does not end the future', async () => {
    const { game, view, pass } = await inspected();
    await userEvent.hover(view.canvas);
    pass(100);
    await soon(() => find('[type=range]').max).toBe('100');
    await page.getByRole('slider', { name: 'Time' }).click();
    expect(game.stepCount).toBeCloseTo(50, -1);
    const step = game.stepCount;
    await userEvent.tab();
    await userEvent.tab({ shift: true });
    await userEvent.keyboard('{ArrowRight}{ArrowRight}{ArrowLeft}');
    expect(game.stepCount).toBe(step + 1);
    await press('Play');
    await userEvent.hover(view.canvas, { position: { x: 9, y: 9 } });
    pass(5);
    expect([game.replaying, record(game).lastStep]).toEqual([true, 100]);
    // A click is meant.
    await userEvent.click(view.canvas, { position: { x: 30, y: 40 } });
    pass(1);
    expect(game.replaying).toBe(false);
    expect(game.input.pointer.x).toBeCloseTo(30, -1);
  });

  test('Take over forgets the future', async () => {
    const { game, pass } = await inspected();
    pass(50);
    scrub(20);
    await press(/^Take over/);
    expect([game.replaying, find('[type=range]').max]).toEqual([false, '20']);
  });

  test('keeps a change from outside', async () => {
    const { game, pass } = await inspected();
    pass(10);
    game.first(Walker).y = 0;
    pass(10);
    scrub(15);
    expect([game.stepCount, game.first(Walker).y]).toEqual([15, 0]);
  });

  test('with recording: false it waits for Record', async () => {
    const { game, pass } = await inspected(yard(), { recording: false });
    pass(10);
    expect(find('[type=range]').disabled).toBe(true);
    await press('Record');
    pass(10);
    scrub(0);
    expect(game.stepCount).toBe(10);
  });

  test('a game that cannot be saved is recorded all the same, and is told why it cannot be exported', async () => {
    const Odd = defineObject({ name: 'odd' });
    const game = yard([Odd]);
    game.spawn(Odd).vars.callback = () => {};
    await inspected(game);
    await press('Step');
    expect(game.stepCount).toBe(1);
    scrub(0);
    expect(game.stepCount).toBe(0);
    await press('Export the recording');
    expect(texts('[role=alert]')[0]).toMatch(/Cannot save.*callback/);
  });
});

describe('files', () => {
  test('an export replays anywhere, and a dropped one plays and can be scrubbed afterwards', async () => {
    const first = await inspected();
    const hashes = play(first);
    const text = await exported();
    first.view.dispose();
    const plain = yard();
    replay(plain, text);
    plain.step(100);
    expect(plain.hash()).toBe(hashes[100]);

    const { game, view, pass } = await inspected(yard(), { recording: false });
    pass(7);
    await press('Pause');
    expect(drop(text, view.canvas)).toBe(false);
    await soon(() => texts('.clock')).toEqual(['step 0 of 100']);
    pass(100);
    expect([game.hash(), game.replaying]).toEqual([hashes[100], false]);
    scrub(33);
    expect(game.hash()).toBe(hashes[33]);
  });

  test('Open takes a file too', async () => {
    const { pass } = await inspected();
    pass(20);
    const text = await exported();
    pass(20);
    await userEvent.upload(find('[type=file]'), new File([text], 'run.json'));
    await soon(() => texts('.clock')).toEqual(['step 0 of 20']);
  });

  test('a bad file gives a message, and leaves the game and its recording', async () => {
    const { game, pass } = await inspected();
    pass(20);
    const good = await exported();
    const Stranger = defineObject({ name: 'stranger' });
    const other = yard([Stranger]);
    other.spawn(Stranger);
    const hash = game.hash();
    const files = [
      ['<img src=x>', /recording/],
      [game.save(), /save/],
      [good.replace('"firstStep":0', '"firstStep":1'), /checksum|edited|changed|damaged/],
      [record(yard([], { version: 2 })).export(), /version 2/],
      [record(other).export(), /stranger/],
    ] as const;
    for (const [text, message] of files) {
      await press('Masks');
      expect(texts('[role=alert]')).toEqual(['']);
      drop(text);
      await soon(() => texts('[role=alert]')[0]).toMatch(message);
      expect([game.hash(), record(game).lastStep]).toEqual([hash, 20]);
    }
  });
});

describe('whose recording it is', () => {
  test('its own ends with it, unless the game has asked for one since', async () => {
    const { game, view, inspector, pass } = await inspected();
    pass(10);
    inspector.dispose();
    const fresh = record(game);
    expect(fresh.firstStep).toBe(10);
    fresh.stop();

    const again = mountInspector(view, { parent: panelBox() });
    const recording = record(game);
    pass(10);
    again.dispose();
    recording.rewind(5);
    expect(game.stepCount).toBe(15);
  });

  test('the rewind story rewinds while it is open, after a drop, and after it has gone', async () => {
    const { game, view, inspector, pass } = await inspected(rewindStory.create(), { recording: false });
    onTestFinished(rewindStory.attach(game, view, { isRestart: false }));
    const rewinds = async () => {
      const before = game.stepCount;
      await userEvent.keyboard('{r>}');
      pass(3);
      await userEvent.keyboard('{/r}');
      return before - game.stepCount;
    };
    pass(30);
    expect(await rewinds()).toBe(6);
    drop(await exported());
    await soon(() => game.stepCount).toBe(0);
    pass(20);
    expect(await rewinds()).toBe(6);
    inspector.dispose();
    expect(await rewinds()).toBe(6);
  });

  test('an ink story keeps its rollback, and its box follows the slider', async () => {
    const { game, view, keys } = await staged('One.\nTwo.\nThree.', (its) => ({ rollback: record(its) }));
    const inspector = mountInspector(view, { parent: panelBox() });
    await keys(' ', ' ');
    const last = game.stepCount;
    scrub(last - 1);
    expect(seen()).toBe('Two.');
    scrub(last);
    // The box has no claim on keys in the panel.
    find('[role=tab]').focus();
    await keys('{Backspace}');
    expect(seen()).toBe('Three.');
    inspector.dispose();
    await keys('{Backspace}');
    expect(seen()).toBe('Two.');
  });
});
