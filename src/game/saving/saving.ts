import type { World } from '../world.js';
export function saveWorld(_: World): string {
  throw new Error('todo');
}
export function hashWorld(_: World): string {
  throw new Error('todo');
}
export function loadWorld(_: World, __: string): void {
  throw new Error('todo');
}
