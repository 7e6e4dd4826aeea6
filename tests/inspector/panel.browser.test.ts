import axe from 'axe-core';
import { defineObject, record } from 'tickstage';
import { mountInspector } from 'tickstage/inspector';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { partsOf } from '../../src/browser/view-parts.js';
import { worldOf } from '../../src/game/game.js';
import { show } from '../browser/support.js';
import { drop, find, Guard, inspected, lit, panelBox, press, root, soon, texts, turnTo, yard } from './support.js';

const TABS = ['Instances', 'Picked', 'Costs', 'Tags', 'Coverage', 'Faults'];

test.each([340, 700, 'docked'])('has no axe violation and no overflow on any page: %s', async (width) => {
  const Bomb = defineObject({ name: 'bomb', on: { step: () => JSON.parse('{') } });
  const game = yard([Bomb]);
  game.errors$.subscribe();
  game.spawn(Bomb);
  const { pass } = await inspected(game, { parent: width === 'docked' ? undefined : panelBox(width as number) });
  await press('guard 1');
  for (const name of ['noise', 'unheard']) game.broadcast(name, game.first(Guard));
  await turnTo('Costs');
  pass(5);
  await press('Masks');
  drop('junk');
  await soon(() => texts('[role=alert]')).not.toEqual(['']);
  for (const name of TABS) {
    await turnTo(name);
    if (name === 'Picked') await soon(lit).toHaveLength(2);
    const { violations, passes } = await axe.run(root().host);
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}, ${id}: ${html}`))).toEqual([]);
    expect(passes.map(({ id }) => id)).toContain('color-contrast');
    for (const part of [find('.page'), find('.panel')]) expect(part.scrollWidth, name).toBe(part.clientWidth);
  }
});

test('is worked by the keyboard alone', async () => {
  const { game } = await inspected();
  const tabTo = async (selector) => {
    for (let i = 0; i < 30 && !root().activeElement?.matches(selector); i++) await userEvent.tab();
    expect(root().activeElement).toBe(find(selector));
  };
  find('button').focus();
  await tabTo('[aria-label=Step]');
  await userEvent.keyboard('{Enter} ');
  expect(game.stepCount).toBe(2);
  await tabTo('[data-pick="1"]');
  await userEvent.keyboard('{Enter}');
  await soon(lit).toEqual(['asleep']);
  await userEvent.tab({ shift: true });
  const visited: string[] = [];
  for (const key of ['{ArrowRight}', '{End}', '{ArrowRight}', '{ArrowLeft}', '{Home}']) {
    await userEvent.keyboard(key);
    visited.push(find('[aria-selected=true]:focus').id);
  }
  expect(visited).toEqual(['Costs', 'Faults', 'Instances', 'Faults', 'Instances']);
});

test('fills its parent, or docks beside the page and collapses', async () => {
  const { view, inspector } = await inspected();
  expect(find('.panel').getBoundingClientRect()).toMatchObject({ width: 560, height: 700 });
  inspector.dispose();
  const pageWidth = () => document.documentElement.getBoundingClientRect().width;
  mountInspector(view);
  const { left, right, height } = find('.panel').getBoundingClientRect();
  expect([left, right, height]).toEqual([expect.closeTo(pageWidth(), 0), innerWidth, innerHeight]);
  await press('Inspector');
  expect([find('.panel').checkVisibility(), pageWidth()]).toEqual([false, innerWidth]);
  await press('Inspector');
  expect(find('.panel').checkVisibility()).toBe(true);
});

test('remembers that it was collapsed, and that it was opened again', async () => {
  onTestFinished(() => localStorage.clear());
  let { view, inspector } = await inspected(yard(), { parent: undefined });
  for (const isOpen of [false, true]) {
    await press('Inspector');
    inspector.dispose();
    inspector = mountInspector(view);
    expect(find('.panel').checkVisibility()).toBe(isOpen);
  }
});

describe('dispose', () => {
  const hooksOf = (view) => {
    const { runtime, stepper } = worldOf(view.game);
    const { frames, devices } = partsOf(view);
    const { tags, faults, inputGate } = runtime;
    const hooks = [tags.onBroadcast, faults.reported.observed, inputGate.onRecordingChange, stepper.timer];
    return [...hooks, frames.timer, devices?.ignoresHover].filter(Boolean);
  };

  test('leaves nothing, and lets the game run on', async () => {
    const game = yard();
    const [started, stopped] = [vi.spyOn(window, 'setInterval'), vi.spyOn(window, 'clearInterval')];
    const { view, inspector, pass } = await inspected(game, { parent: undefined });
    const timer = started.mock.results[0].value;
    await press('guard 1');
    await turnTo('Costs');
    pass(3);
    await press('Pause');
    expect(hooksOf(view)).toHaveLength(6);
    inspector.dispose();
    inspector.dispose();
    expect(stopped).toHaveBeenCalledWith(timer);
    expect(hooksOf(view)).toEqual([]);
    expect([document.querySelector('[class^=tickstage-inspector]'), document.adoptedStyleSheets]).toEqual([null, []]);
    expect([worldOf(game).stepper.watcher, game.first(Guard).observers.events.observed]).toEqual([null, false]);
    expect(drop('junk', view.canvas)).toBe(true);
    const clock = vi.spyOn(performance, 'now');
    pass(10);
    expect([game.stepCount, clock.mock.calls.length]).toEqual([13, 0]);
    vi.restoreAllMocks();
  });

  test.each(['view', 'game'])('comes with that of its %s', async (owner) => {
    const scene = await inspected();
    await press('guard 1');
    scene[owner].dispose();
    expect(document.querySelector('[class^=tickstage-inspector]')).toBe(null);
  });
});

test('refuses what it cannot work with', async () => {
  const view = await show(yard());
  expect(() => mountInspector(view.game as any)).toThrow('Expected a view');
  expect(() => mountInspector(view, { parent: null as any })).toThrow('parent of mountInspector is null');
  expect(() => mountInspector(view, { parnet: document.body } as any)).toThrow('Did you mean "parent"');
  expect(() => mountInspector(view, { recording: record(yard()) as any })).toThrow('must be true or false');
  mountInspector(view);
  expect(() => mountInspector(view)).toThrow('has an inspector already');
  view.dispose();
  expect(() => mountInspector(view)).toThrow('was disposed');
});
