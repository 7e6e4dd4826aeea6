import type { StoryGroup } from '../story.js';
import { byId, element } from './dom.js';

const menu = byId('menu');
const narrow = matchMedia('(max-width: 760px), (max-height: 500px)');

export function buildMenu(groups: readonly StoryGroup[]): void {
  for (const { title, stories } of groups) {
    const items = Object.entries(stories).map(([id, story]) =>
      element('li', {}, element('a', { href: `#${id}` }, story.title)),
    );
    byId('stories').append(element('h2', {}, title), element('ul', {}, ...items));
  }
  narrow.addEventListener('change', foldIfNarrow);
}

export function markInMenu(id: string): void {
  for (const link of menu.querySelectorAll('a')) link.ariaCurrent = link.hash === `#${id}` ? 'page' : null;
  foldIfNarrow();
}

function foldIfNarrow(): void {
  menu.toggleAttribute('open', !narrow.matches);
}
