'use client';

export { Anchor, type AnchorProps } from './anchor.js';
export { useGame, useView } from './context.js';
export { hooksWithTypes, useInstanceState, useInstances, useTag } from './hooks.js';
export { Menu, type MenuProps } from './menu.js';
export { Stage, type StageProps } from './stage.js';
export { useSelect } from './use-select.js';
