import type { Entity } from '../actors/entity.js';
import type { Instance } from '../api/instance.js';
import { lerp } from '../base/maths.js';
import type { DrawList } from '../draw/draw-list.js';
import { project } from '../render/projection.js';
import type { AnchorOptions } from './view.js';

interface Anchor {
  readonly instance: Instance;
  readonly offset: readonly [number, number];
  /** Whether the element was put into the overlay here. Otherwise its place in the DOM is its owner's, as React's. */
  readonly added: boolean;
}

/** Elements of the overlay that follow instances. */
export class Anchors {
  private readonly anchored = new Map<HTMLElement, Anchor>();

  constructor(private readonly overlay: HTMLElement) {}

  add(element: HTMLElement, instance: Instance, { offset = [0, 0] }: AnchorOptions = {}): () => void {
    const anchor = { instance, offset, added: this.anchored.get(element)?.added ?? !this.overlay.contains(element) };
    this.anchored.set(element, anchor);
    Object.assign(element.style, { position: 'absolute', left: '0', top: '0' });
    if (!this.overlay.contains(element)) this.overlay.append(element);
    return () => {
      if (this.anchored.get(element) === anchor) this.remove(element);
    };
  }

  /** Places them by the first camera, as the picture shows it: interpolated and shaken. */
  place(list: DrawList, lag: number, elements: Iterable<HTMLElement> = this.anchored.keys()): void {
    const camera = list.views.find(({ sorted }) => sorted);
    if (!camera) return;
    for (const element of elements) {
      const { style } = element;
      const { instance, offset } = this.anchored.get(element) as Anchor;
      const view = (instance as unknown as Entity).kind.defaults.screenSpace ? list.views[0] : camera;
      const { turn, scale, shift } = project(view, lag, [1, 1], false);
      const x = lerp(instance.x, instance.xPrevious, lag) + offset[0] - view.originX;
      const y = lerp(instance.y, instance.yPrevious, lag) + offset[1] - view.originY;
      const left = (x * turn[0] + y * turn[1]) * scale[0] + shift[0];
      const top = (y * turn[0] - x * turn[1]) * scale[1] + shift[1];
      style.visibility = instance.active ? '' : 'hidden';
      style.transform = `translate(${left}px,${top}px) translate(-50%,-100%)`;
      if (!instance.exists) this.remove(element);
    }
  }

  private remove(element: HTMLElement): void {
    if (this.anchored.get(element)?.added) element.remove();
    this.anchored.delete(element);
  }
}
