import { ACCENT, BACKGROUND, BORDER, COLOR, ON_ACCENT, RADIUS } from '../../dom/theme.js';

/** The least size of whatever a finger presses. */
const TARGET = 'var(--_target)';

export const STYLE = `
.tickstage:has(> .dialogue-below) > :is(canvas, .tickstage-overlay) { top: 0 !important }
.tickstage-dialogue {
  --_target: 44px; position: relative; container: dialogue / inline-size;

  &.dialogue-over-game { position: absolute; inset: 0; container-type: size; pointer-events: none }
  & * { box-sizing: border-box; scrollbar-width: thin; scrollbar-color: ${ACCENT} transparent }
  & [hidden] { display: none !important }
  & :where(button) { all: unset; box-sizing: border-box; cursor: pointer }
  & :where(ol, li, p) { margin: 0; padding: 0; list-style: none; max-width: none; color: inherit; font: inherit }
  & :focus-visible { outline: 2px solid ${ACCENT}; outline-offset: -2px }

  .dialogue-spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }
  .dialogue-frame, .dialogue-return {
    color: ${COLOR}; font-family: var(--dialogue-font, system-ui, sans-serif);
    user-select: none; -webkit-user-select: none; touch-action: manipulation; -webkit-tap-highlight-color: transparent;
  }
  .dialogue-frame {
    --_gap: 0.6em; --_portrait: 5.6em;
    display: flex; flex-direction: column; justify-content: end; gap: var(--_gap);
    height: 100%; max-width: var(--dialogue-width, 46em); margin: 0 auto; padding: var(--_gap);
    line-height: 1.45; text-align: start;
    font-size: var(--dialogue-font-size, clamp(0.9375rem, min(2.1cqw, 4cqh), 1.375rem));
    overflow-wrap: anywhere; line-break: strict;
    &:has(.dialogue-backlog:not([hidden])) > :not(.dialogue-backlog) { display: none }
  }
  .dialogue-panel, .dialogue-backlog, .dialogue-choice, .dialogue-return {
    background: ${BACKGROUND}; border: ${BORDER}; border-radius: ${RADIUS}; pointer-events: auto;
  }

  .dialogue-panel {
    display: grid; grid-template: "portrait speaker tools tools" auto "portrait text text next" minmax(0, 1fr)
      / auto minmax(0, 1fr) auto 32px;
    flex: none; max-height: 100%; padding: var(--_gap); cursor: pointer; box-shadow: 0 0.2em 1em rgb(0 0 0 / 0.35);
  }
  &.dialogue-over-game[data-status=choice] .dialogue-panel { max-height: 55% }
  .dialogue-portrait {
    grid-area: portrait; align-self: start; object-fit: contain; aspect-ratio: 1; max-height: 100%;
    width: var(--dialogue-portrait-size, var(--_portrait)); margin-inline-end: calc(var(--_gap) / 2);
    border-radius: calc(${RADIUS} / 2); image-rendering: var(--dialogue-portrait-rendering, pixelated);
  }
  .dialogue-header { display: flex; align-items: center; justify-content: space-between }
  .dialogue-panel .dialogue-header { display: contents }
  .dialogue-speaker { color: ${ACCENT}; font-weight: 700 }
  .dialogue-header .dialogue-speaker {
    grid-area: speaker; align-self: center; justify-self: start; max-width: 100%; padding-inline-start: 0.4em;
    overflow: hidden; white-space: nowrap; text-overflow: ellipsis;
  }
  /* The buttons reach into the panel's padding, so that their size costs the picture little. */
  .dialogue-tools { grid-area: tools; display: flex; margin: calc(-1 * var(--_gap)) calc(-1 * var(--_gap)) 0 }
  .dialogue-return {
    position: absolute; inset-inline-start: 8px; bottom: 8px; padding: 0 0.9em; font-size: 0.875rem;
    line-height: ${TARGET}; min-width: ${TARGET};
  }
  &.dialogue-below .dialogue-return { top: 8px; bottom: auto }
  &:not(.dialogue-over-game) .dialogue-return { position: static; display: inline-block }
  .dialogue-tool {
    flex: none; min-width: ${TARGET}; padding: 0 0.8em; border-radius: ${RADIUS}; text-align: center; white-space: nowrap;
    font-size: max(0.8125rem, 0.7em); line-height: ${TARGET}; opacity: 0.8;
    &:focus-visible { opacity: 1 }
    @media (hover: hover) { &:hover { opacity: 1; background: color-mix(in srgb, currentColor 14%, transparent) } }
    &[aria-pressed=true] { background: ${ACCENT}; color: ${ON_ACCENT}; opacity: 1; outline-color: ${COLOR} }
    &[aria-disabled=true] { opacity: 0.35; background: none; cursor: default }
  }
  .dialogue-text { grid-area: text; overflow-y: auto; padding-inline: 0.4em }
  /* Arabic and Thai reach beyond their lines: they get room, and must not make the text scroll. */
  .dialogue-line { min-height: 3.2em; padding-block: 0.15em; white-space: pre-wrap; overflow-y: clip }
  .dialogue-untyped { visibility: hidden }
  .dialogue-line:has(ruby) { line-height: 2 }
  .dialogue-letter { position: relative }
  @media (prefers-reduced-motion: no-preference) {
    /* Each ends within five seconds, so that a page at rest draws nothing, and nobody has to stop it. */
    .dialogue-line .dialogue-wave .dialogue-letter {
      animation: dialogue-wave 1s calc(var(--_phase) * -1s) ease-in-out 5;
    }
    .dialogue-line .dialogue-shake .dialogue-letter {
      animation: dialogue-shake 0.25s calc(var(--_phase) * -0.9s) step-end 20;
    }
    .dialogue-line .dialogue-pulse { animation: dialogue-pulse 1s ease-in-out 5 }
  }
  .dialogue-next {
    grid-area: next; place-self: end; display: grid; place-items: center; width: ${TARGET}; height: ${TARGET};
    margin: calc(-1 * var(--_gap)); border-radius: ${RADIUS};
    &::after {
      content: ""; width: 12px; height: 8px; background: ${ACCENT}; clip-path: polygon(0 0, 100% 0, 50% 100%);
      @media (prefers-reduced-motion: no-preference) { animation: dialogue-nod 0.6s ease-in-out 6 alternate }
    }
    &:focus-visible { outline-width: 1px }
    /* It keeps its room, so that the line does not wrap anew when choices come. */
    &[hidden] { display: grid !important; visibility: hidden }
  }
  &[data-status=typing] .dialogue-next::after, .dialogue-next[aria-disabled]::after { opacity: 0.3; animation: none }

  .dialogue-option { flex: none }
  .dialogue-choices {
    display: flex; flex-direction: column; gap: calc(var(--_gap) / 2); align-self: end;
    min-width: min(100%, 18em); max-width: 100%; min-height: 0; overflow-y: auto; pointer-events: auto;
  }
  .dialogue-choice {
    display: block; align-content: center; width: 100%; height: 100%; min-height: ${TARGET}; padding: 0.3em 0.9em;
    &[aria-disabled] { cursor: default }
    &:focus:where(:not([aria-disabled])) { background: ${ACCENT}; color: ${ON_ACCENT}; outline: 3px solid transparent; outline-offset: -3px }
    &:focus .dialogue-color { color: inherit !important }
  }

  .dialogue-backlog { display: flex; flex-direction: column; flex: 1; min-height: 0; padding: var(--_gap) }
  &:not(.dialogue-over-game) .dialogue-backlog { max-height: 60dvh }
  .dialogue-entries {
    flex: 1; overflow-y: auto; overscroll-behavior: contain; margin-top: 0.3em; padding: 0 0.4em;
    border-radius: calc(${RADIUS} / 2); user-select: text; -webkit-user-select: text;
    &:focus-visible { outline-width: 1px; outline-offset: -1px }
    & li { margin-block: 0.5em; white-space: pre-wrap }
    .dialogue-speaker { margin-inline-end: 0.3em }
  }
  .dialogue-chosen { border-inline-start: 3px solid ${ACCENT}; padding-inline-start: 0.6em; color: ${ACCENT} }

  @container dialogue (width < 30rem) or (height < 20rem) {
    .dialogue-frame { --_gap: 0.35em; --_portrait: 3.4em; line-height: 1.3 }
    .dialogue-line { min-height: 2.9em }
  }
  @container dialogue (width < 30rem) { .dialogue-choices { width: 100% } }
  /* Too narrow for a name beside the buttons, and high enough for a row of their own. */
  &.dialogue-below, &:not(.dialogue-over-game) {
    @container dialogue (width < 30rem) {
      .dialogue-panel {
        grid-template: "portrait speaker speaker" auto "portrait text text" minmax(0, 1fr) "tools tools next" auto
          / auto minmax(0, 1fr) ${TARGET};
      }
      .dialogue-tools { margin: 0 calc(-1 * var(--_gap)) calc(-1 * var(--_gap)) }
      .dialogue-next { margin-top: 0 }
    }
  }
  @container dialogue (height < 20rem) {
    .dialogue-choices { flex-flow: row wrap; width: 100% }
    .dialogue-text { padding-inline-end: 0 }
    &[data-status=choice] .dialogue-line { min-height: 0 }
    .dialogue-option { flex: 1 1 auto }
    .dialogue-choice { padding: 0.3em 0.7em }
  }
  /* Under the picture, the line stays where it is when choices come. */
  &.dialogue-below .dialogue-frame { flex-direction: column-reverse; justify-content: start }
  &.dialogue-below .dialogue-choices { width: 100% }
  /* In a wide view the choices stand beside the line, and so keep clear of the people above it. */
  @container dialogue (width >= 34rem) and (orientation: landscape) {
    &[data-status=choice]:not(.dialogue-below) {
      .dialogue-frame:has(.dialogue-backlog[hidden]) {
        flex-direction: row-reverse; align-items: end; max-width: var(--dialogue-width, 64em);
      }
      .dialogue-panel { flex: 1 1 0; min-width: min-content }
      .dialogue-choices { flex: 1 1 0; flex-flow: row wrap; min-width: 0; max-height: 100% }
      .dialogue-option { flex: 1 1 40% }
      .dialogue-choice { line-height: 1.2 }
    }
  }
  /* No room for a finger's buttons: the size that WCAG asks at least. */
  @container dialogue (height < 9rem) { .dialogue-frame { --_target: 24px } }
  @media (forced-colors: active) {
    .dialogue-next::after { background: ButtonText }
    .dialogue-tool[aria-pressed=true] { text-decoration: underline }
  }
}
@keyframes dialogue-wave { 0%, to { top: 0 } 25% { top: -0.12em } 75% { top: 0.12em } }
@keyframes dialogue-shake { 0% { top: -1px; left: 0 } 25% { top: 0; left: 1px } 50% { top: 1px; left: -1px } 75% { top: 0; left: 0 } }
@keyframes dialogue-pulse { 50% { opacity: 0.55 } }
@keyframes dialogue-nod { to { translate: 0 3px } }
`;
