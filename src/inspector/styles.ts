import { FONTS } from './chart/layout.js';
import { COLOURS } from './marker.js';

const DOCK_WIDTH = 'clamp(340px, 44vw, 620px)';
/** A narrow, upright window has no room beside the page, so there the panel docks below it. */
const NARROW = '(max-width: 700px) and (orientation: portrait)';
const DOCK_HEIGHT_PERCENT = 55;

export const DOCKED_PAGE_CSS = `
@media not (${NARROW}) { html { margin-right: ${DOCK_WIDTH} } }
@media ${NARROW} {
  html { overflow: hidden }
  body { min-height: 0 !important; max-height: ${100 - DOCK_HEIGHT_PERCENT}dvh; overflow: auto }
}`;

const FRAME = `
:host { all: initial; display: block; height: 100%; min-width: 0; color-scheme: dark; color: var(--text);
  font: 13px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums;
  --page: #1b1830; --well: #131022; --raised: #2b2749; --line: #3a365e; --text: #f4f0e6; --quiet: #aab0cc;
  --accent: #ffd35c; --link: #8fd0ff; --bad: #ff9a9a; --mono: 12px/1.5 ui-monospace, Menlo, Consolas, monospace }
:host([data-docked]) { position: fixed; inset: 0 0 0 auto; z-index: 2147483647; height: auto }
:host([data-docked]) .panel { width: min(${DOCK_WIDTH}, 100vw - 26px); border-left: 1px solid var(--line) }
* { box-sizing: border-box; scrollbar-width: thin; scrollbar-color: var(--line) transparent }
[hidden] { display: none !important }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px }
.panel { position: relative; display: flex; flex-direction: column; height: 100%; min-height: min(420px, 100dvh);
  background: var(--page); container-type: size }
.dropping::after { content: 'Drop a recording to play it'; position: absolute; inset: 8px; display: grid;
  place-content: center; border: 2px dashed var(--accent); border-radius: 10px; background: #131022e6;
  font-size: 16px; pointer-events: none }
.handle { position: absolute; right: 100%; top: 12px; width: 26px; height: auto; padding: 10px 0;
  border-radius: 6px 0 0 6px; writing-mode: vertical-rl }
.pages { display: flex; flex: 1; flex-direction: column; min-height: 0 }
.page { flex: 1; overflow: auto }
.page > * { padding: 10px }
[role=tablist] { display: flex; flex-wrap: wrap; padding: 0 4px; border-bottom: 1px solid var(--line); background: var(--well) }
[role=tab] { height: 32px; padding: 0 clamp(4px, 2cqw, 12px); border: 0; border-bottom: 2px solid transparent;
  border-radius: 0; background: none; color: var(--quiet) }
[role=tab][aria-selected=true] { border-color: var(--accent); color: var(--text) }
@media ${NARROW} {
  :host([data-docked]) { inset: auto 0 0 }
  :host([data-docked]) .panel { width: auto; height: ${DOCK_HEIGHT_PERCENT}dvh; min-height: 0; border-left: 0;
    border-top: 1px solid var(--line) }
  .handle { inset: auto 12px 100% auto; width: auto; height: 26px; padding: 0 10px; border-radius: 6px 6px 0 0;
    writing-mode: horizontal-tb }
}`;

const CONTROLS = `
button, select, input { margin: 0; color: inherit; font: inherit }
button, select, [type=search] { height: 28px; padding: 0 9px; border: 1px solid var(--line); border-radius: 6px;
  background: var(--raised) }
button { display: inline-flex; align-items: center; justify-content: center; gap: 5px; white-space: nowrap; cursor: pointer }
button:hover:enabled { background: var(--line) }
:disabled { opacity: .45; cursor: default }
select { padding: 0 2px }
button[aria-pressed=true], button[aria-pressed=true]:hover:enabled { background: var(--on, var(--accent)); color: #131022 }
button[aria-pressed=true]:focus-visible { outline-color: #131022; outline-offset: -4px }
.masks { --on: ${COLOURS.mask} }
.sortLines { --on: ${COLOURS.sortLine} }
.primary { width: 38px; color: var(--accent) }
.icon { width: 12px; height: 12px; fill: currentColor }
.joined { display: flex }
.joined > :not(:first-child) { margin-left: -1px; border-top-left-radius: 0; border-bottom-left-radius: 0 }
.joined > :not(:last-child) { border-top-right-radius: 0; border-bottom-right-radius: 0 }
.toolbar { display: grid; gap: 6px; padding: 8px 10px 2px; background: var(--well) }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px }
.clock { flex: 1 1 0; min-width: 4.5em; color: var(--quiet); font-size: 12px; line-height: 1.1 }
.clock b { color: var(--text) }
[type=range] { flex: 1; width: 60px; height: 24px; accent-color: var(--accent) }
[type=search] { width: 100%; background: var(--well) }
::placeholder { color: var(--quiet) }
.problem { margin: 0; padding: 6px 9px; border-radius: 6px; background: #4a1f2e; overflow-wrap: anywhere }
.problem:empty { position: absolute; padding: 0 }
.link, .branch { height: auto; padding: 0; border: 0; background: none; white-space: normal; text-align: left }
.link { min-height: 24px; color: var(--link) }
.link:hover:enabled { background: none; text-decoration: underline }`;

const PANES = `
.key, .note, th, dt, .title { color: var(--quiet) }
.note { margin: 6px 0 }
.title, th, dt { font: 600 10.5px/1.9 system-ui, sans-serif; letter-spacing: .05em; text-transform: uppercase }
.badge, .pill { padding: 0 6px; border-radius: 9px; font-size: 11px; font-weight: 600; white-space: nowrap }
.badge { background: var(--accent); color: #131022 }
#Faults .badge, .pill.bad { background: var(--bad); color: #131022 }
.pill { margin-left: 6px; background: var(--raised) }
.target { color: var(--accent) }
.card { min-width: 0; margin-bottom: 8px; padding: 5px 9px 7px; border-radius: 8px; background: var(--well); overflow-wrap: anywhere }
.bar { display: block; width: 100%; height: 6px; border-radius: 3px; background: var(--raised); color: var(--accent) }
ul { margin: 0; padding: 0; list-style: none }
code, pre, .values { font: var(--mono) }
.events, .timers { font-size: 12px; line-height: 1.5 }
table { width: 100%; border-collapse: collapse }
th, td { padding: 1px 4px; text-align: left }
td { border-top: 1px solid var(--raised) }
.chips { display: flex; flex-wrap: wrap; gap: 4px; margin: 8px 0 }
.chips button { height: 24px; border-radius: 12px; font-size: 12px }
.instances tbody tr { position: relative }
.instances tbody tr:hover { background: var(--raised) }
.instances .link::after { content: ''; position: absolute; inset: 0 }
.instances table { table-layout: fixed }
.instances tr > :first-child { width: 34% }
.instances tr > :last-child { width: 7em; color: var(--quiet); text-align: right }
.picked { display: flex; flex-direction: column; gap: 6px; padding-top: 6px }
.heading { display: flex; align-items: baseline; gap: 8px }
.heading > b { font-size: 15px; white-space: nowrap }
.heading .target { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.heading .key { white-space: nowrap }
.cards, .costs { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0 8px; align-items: start }
.values .values { margin-left: 3px; padding-left: 10px; border-left: 1px solid var(--line) }
.values .number, .values .boolean { color: #8ce8bd }
.values .string { color: #ffc09f }
.branch { display: block; width: 100%; min-height: 24px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.branch::before { content: '▸ '; color: var(--quiet) }
.branch[aria-expanded=true]::before { content: '▾ ' }
.timers li { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 8px; margin-bottom: 4px }
.timers .bar { height: 3px }
.timers .key { font-size: 11px }
.events li { display: flex; gap: 8px }
.events li > :first-child { flex: none }
.costs > :nth-child(-n + 2) { grid-column: 1 / -1 }
.costs td { border: 0; font-size: 12px; white-space: nowrap }
.costs td:nth-child(2) { width: 50% }
.costs tr > :last-child { text-align: right }
.plot > div { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 8px }
.plot .key { margin-left: auto; font-size: 11px }
.plot > svg { display: block; width: 100%; height: 32px; margin-top: 3px; shape-rendering: crispEdges }
.plot:first-child > svg { height: 96px }
.legend { display: flex; flex-wrap: wrap; gap: 0 10px; margin: -2px 0 8px; color: var(--quiet); font-size: 11px }
.legend .bar { display: inline-block; width: 8px; height: 8px; margin-right: 4px }
.links { display: flex; flex-wrap: wrap; align-items: center; gap: 0 10px; min-height: 24px }
.plugins .heading { flex-wrap: wrap; align-items: center; gap: 6px; margin-bottom: 6px }
.plugins .heading > b { margin-right: auto; white-space: normal; overflow-wrap: anywhere }
.plugins .heading > button { height: auto; min-height: 28px; white-space: normal; overflow-wrap: anywhere }
.plugins > div + div { margin-top: 4px; padding-top: 10px; border-top: 1px solid var(--line) }
.plugins > div > .problem:not(:empty) { margin-bottom: 8px }
.fault { border-left: 3px solid var(--bad) }
.fault > b { color: var(--bad) }
.fault dl { display: flex; flex-wrap: wrap; gap: 0 18px; margin: 4px 0 }
.fault dd { margin: 0; line-height: 24px }
.fault pre { margin: 0; color: var(--quiet); font-size: 11px; white-space: pre-wrap }
.fault pre b { color: var(--text) }
@container (max-width: 400px) { .cards, .costs { grid-template-columns: minmax(0, 1fr) } }`;

const CHART = `
.chart { position: relative; border-radius: 8px; background: var(--well) }
.port { display: flex; min-height: 70px; max-height: max(240px, 100cqh - 250px); overflow: auto; cursor: grab; user-select: none }
.port > * { flex: none; margin: auto }
.zoom { position: absolute; top: 6px; right: 10px }
.zoom button { height: 24px; min-width: 24px; padding: 0 6px; font-size: 12px }
.port text { fill: var(--quiet); font: ${FONTS.small} }
.port circle { fill: #7f7cab }
.state rect { fill: var(--raised); stroke: #57528a }
.state .name { fill: var(--text); font: ${FONTS.name} }
.state.group rect { fill: none; stroke: #48447a }
.state.region rect, .state.history rect { stroke-dasharray: 4 3 }
.state.group.active rect { stroke: #b3964a }
.state.group.active .name { fill: var(--accent) }
.state.group.root rect { fill: none; stroke: none }
.state.leaf.active rect { fill: var(--accent); stroke: #fff0c2 }
.state.leaf.active text { fill: #131022 }
.any { fill: none; stroke: #7f7cab; stroke-dasharray: 2 2; text-anchor: middle }
.any text { stroke: none }
.fuse { stroke: var(--accent); stroke-width: 2; stroke-dasharray: var(--left, 0) 2 }
.leaf .fuse { stroke: #9a5b00 }
.arrow { color: #7f7cab; text-anchor: middle }
.arrow rect { fill: var(--well) }
.arrow.open { color: var(--link) }
.arrow.taken { color: var(--accent) }
.arrow .line { fill: none; stroke: currentColor; stroke-width: 1.2 }
.arrow .head, .arrow.open text, .arrow.taken text { fill: currentColor }`;

export const PANEL_CSS = FRAME + CONTROLS + PANES + CHART;
