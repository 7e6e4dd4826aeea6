export { type BindingOptions, nameOfBinding } from './bindings.js';
export { askToConfirm, type ConfirmOptions } from './confirm.js';
export { type ControlsMenuOptions, openControlsMenu } from './controls-menu.js';
export { ENGLISH as menuLabels, type Live, type MenuLabels } from './labels.js';
export { openMenu } from './menu.js';
export { openSaveMenu, type SaveMenuOptions, thumbnailOf } from './save-menu.js';
export { createSettings, type Settings, type SettingsOptions } from './settings.js';
export {
  mountTouchControls,
  type TouchButton,
  type TouchControls,
  type TouchControlsOptions,
} from './touch-controls.js';
export type {
  CommonMenuOptions,
  Menu,
  MenuButton,
  MenuChoice,
  MenuEntry,
  MenuItem,
  MenuOptions,
  MenuSlider,
  MenuToggle,
} from './types.js';
