// The theme of the dialogue box and the menus. The variables are read with their defaults and never set, so that a page
// can set them on any ancestor.
export const BACKGROUND = 'var(--dialogue-background, rgb(19 21 34 / 0.97))';
export const COLOR = 'var(--dialogue-color, #f4f1e8)';
export const ACCENT = 'var(--dialogue-accent, #ffcf70)';
export const ON_ACCENT = 'var(--dialogue-on-accent, #1c1608)';
export const BORDER = 'var(--dialogue-border, 1px solid rgb(255 255 255 / 0.22))';
export const RADIUS = 'var(--dialogue-radius, 0.6em)';
