import { ACCENT, BACKGROUND, BORDER, COLOR, ON_ACCENT, RADIUS } from '../dom/theme.js';

const FONT = 'var(--dialogue-font, system-ui, sans-serif)';
const TINT = 'color-mix(in srgb, currentColor 8%, transparent)';

function clearOfNotch(least: string): string {
  return ['top', 'right', 'bottom', 'left'].map((side) => `max(${least}, env(safe-area-inset-${side}))`).join(' ');
}

export const MENU_STYLE = `
.tickstage-menu {
  position: fixed; box-sizing: border-box; width: auto; height: auto; max-width: none; max-height: none; margin: 0;
  padding: ${clearOfNotch('8px')}; border: 0; outline: 0; overflow: hidden; container: menu / size; pointer-events: auto;
  background: var(--menu-backdrop, rgb(0 0 0 / 0.55)); color: ${COLOR};
  font: var(--dialogue-font-size, 1rem) / 1.3 ${FONT}; text-align: start; overflow-wrap: anywhere;
  user-select: none; -webkit-user-select: none; touch-action: manipulation; -webkit-tap-highlight-color: transparent;

  &[open] { display: flex; align-items: center; justify-content: center }
  &[data-covered] { opacity: 0 }
  &::backdrop { background: none }
  & * { box-sizing: border-box; scrollbar-width: thin; scrollbar-color: ${ACCENT} transparent }
  & :is(h2, p, ul, li) { margin: 0; padding: 0; list-style: none; font: inherit; color: inherit }
  & :is(.menu-text, .menu-list):empty { display: none }

  .menu-panel {
    display: flex; flex-direction: column; width: min(100%, var(--menu-width, 20em)); max-height: 100%; padding: 0.75em 0;
    background: ${BACKGROUND}; border: ${BORDER}; border-radius: ${RADIUS}; box-shadow: 0 0.3em 1.5em rgb(0 0 0 / 0.45);
    &:has(.menu-entry, .menu-field) { width: min(100%, var(--menu-width, 32em)) }
  }
  .menu-title { padding: 0 0.6em 0.5em; color: ${ACCENT}; font-size: 1.25em; font-weight: 700; text-align: center }
  .menu-text { padding-bottom: 0.75em; font-size: 0.9em; text-align: center }
  .menu-body { min-height: 0; padding: 0 0.75em; overflow-y: auto; overscroll-behavior: contain }
  .menu-list { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.4em }
  .menu-row { display: flex; align-items: center; gap: 0.25em 0.6em }
  .menu-footer { display: flex; flex: none; flex-direction: column; padding: 0 0.75em }
  .menu-status { max-height: 30cqh; font-size: 0.9em; text-align: center; &:not(:empty) { margin-top: 0.6em } }

  .menu-button, & select {
    flex: 1; min-width: 44px; min-height: 44px; margin: 0; padding: 0.3em 0.7em; cursor: pointer;
    border: ${BORDER}; border-radius: ${RADIUS}; background: ${TINT}; color: inherit; font: inherit;
    &:hover { color: inherit }
    &:focus { background: ${ACCENT}; color: ${ON_ACCENT}; outline: 3px solid transparent; outline-offset: -3px }
    &[aria-disabled] { opacity: 0.4; cursor: default }
  }
  & option { background: Canvas; color: CanvasText }
  .menu-close { flex: none; margin-top: 0.6em; background: none }
  .menu-toggle { display: flex; align-items: center; justify-content: space-between; gap: 0.6em; text-align: start }
  .menu-toggle[aria-checked=true] .menu-value { font-weight: 700 }
  .menu-value { flex: none; min-width: 3.6em; font-variant-numeric: tabular-nums; text-align: end }

  .menu-field {
    padding-inline-start: 0.7em; border-radius: ${RADIUS};
    .menu-label { flex: 0 0 30% }
    .menu-value { padding-inline-end: 0.7em; min-width: 4.4em }
    & input { flex: 1; min-width: 0; height: 44px; margin: 0; outline: 0; accent-color: ${ACCENT}; cursor: pointer }
    &:has(input:focus) { outline: 2px solid ${ACCENT}; outline-offset: -2px; background: ${TINT} }
  }
  .menu-entry + .menu-entry { padding-top: 0.4em; border-top: 1px solid ${TINT} }
  .menu-image {
    flex: none; width: 6em; aspect-ratio: 16 / 9; overflow: hidden; border-radius: calc(${RADIUS} / 2); background: ${TINT};
    & img { display: block; width: 100%; height: 100%; object-fit: cover }
  }
  .menu-about {
    display: grid; flex: 1; min-width: 0;
    .menu-label { font-weight: 700 }
    & small { overflow: hidden; font-size: 0.8em; white-space: nowrap; text-overflow: ellipsis }
  }
  .menu-buttons { display: flex; gap: 0.4em; .menu-button { flex: auto } }
  &.menu-controls .menu-buttons { flex: 0 0 64%; .menu-button { flex: 1; padding-inline: 0.2em; font-size: 0.9em } }

  @container menu (width < 26rem) {
    .menu-entry:has(.menu-image) { flex-wrap: wrap; .menu-buttons { flex-basis: 100% } }
    .menu-field { .menu-label { flex-basis: 28%; font-size: 0.9em } .menu-value { font-size: 0.9em } }
  }
  @container menu (height < 26rem) {
    .menu-panel { padding: 0.5em 0 }
    .menu-title { padding-bottom: 0.3em; font-size: 1.1em }
    .menu-list { gap: 0.25em }
    .menu-text { padding-bottom: 0.4em }
  }
}`;

export const TOUCH_STYLE = `
.tickstage:has(> .tickstage-touch[data-below]:not([hidden])) > :is(canvas, .tickstage-overlay) { top: 0 !important }
.tickstage-touch {
  position: absolute; inset: ${clearOfNotch('8px')}; container-type: size; pointer-events: none;
  user-select: none; -webkit-user-select: none; -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent;

  & * { box-sizing: border-box }
  .touch-stick, .touch-button {
    border: 2px solid color-mix(in srgb, ${COLOR} 50%, transparent); border-radius: 50%;
    background: color-mix(in srgb, ${BACKGROUND} 55%, transparent); pointer-events: auto; touch-action: none;
  }
  .touch-stick { position: absolute; left: 2cqmin; bottom: 2cqmin; width: clamp(80px, 34cqmin, 140px); aspect-ratio: 1 }
  .touch-knob {
    position: absolute; left: 50%; top: 50%; width: 42%; aspect-ratio: 1; translate: -50% -50%; border-radius: 50%;
    background: color-mix(in srgb, ${COLOR} 45%, transparent);
  }
  .touch-bottom, .touch-top { position: absolute; right: 2cqmin; display: flex; flex-flow: row-reverse; gap: 8px; direction: ltr }
  .touch-bottom { bottom: 2cqmin; flex-wrap: wrap-reverse; align-items: flex-start; max-width: 55% }
  .touch-top { top: var(--touch-top, 0) }
  /* Pause goes between the thumbs, where neither hits it by mistake. */
  &[data-below] { top: calc(var(--touch-picture) + 8px); .touch-top { top: 0; right: 50%; translate: 50% } }
  .touch-button {
    display: grid; place-items: center; width: clamp(48px, 19cqmin, 76px); aspect-ratio: 1; overflow: hidden;
    color: ${COLOR}; font: 700 clamp(11px, 4cqmin, 15px) / 1 ${FONT}; text-shadow: 0 0 3px ${BACKGROUND};
    &[data-held] { background: ${ACCENT}; color: ${ON_ACCENT}; text-shadow: none }
  }
  /* On the arc that a thumb sweeps. */
  .touch-bottom > :first-child:not(:only-child) { margin-bottom: clamp(14px, 7cqmin, 30px) }
  .touch-top .touch-button { width: clamp(44px, 14cqmin, 56px); font-size: 11px }
}`;
