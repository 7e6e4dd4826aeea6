import * as three from 'three';
import { CROWD } from '../../walker.js';
import type { Contestant } from '../contestant.js';
import { plainWalkers } from './plain-walker.js';

const { width, height, size } = CROWD;
/** A point whose middle is out of view is not drawn at all, so the view reaches past the canvas. */
const MARGIN = size;

export interface PointCloud {
  readonly canvas: HTMLCanvasElement;
  /** One more draw call of points. Returns their positions, of which z sorts them. */
  add(count: number, pixels: number, brightness?: number): three.BufferAttribute;
  render(): void;
}

/** Three.js's points, sorted by the depth buffer. */
export async function pointCloud(image: string): Promise<PointCloud> {
  const renderer = new three.WebGLRenderer();
  renderer.outputColorSpace = three.LinearSRGBColorSpace;
  renderer.setSize(width, height);
  renderer.setViewport(-MARGIN, -MARGIN, width + 2 * MARGIN, height + 2 * MARGIN);
  document.body.append(renderer.domElement);
  const map = await new three.TextureLoader().loadAsync(image);
  map.magFilter = three.NearestFilter;
  map.minFilter = three.NearestFilter;
  const scene = new three.Scene();
  const camera = new three.OrthographicCamera(-MARGIN, width + MARGIN, -MARGIN, height + MARGIN, -2 * height, height);
  return {
    canvas: renderer.domElement,
    render: () => renderer.render(scene, camera),
    add(count, pixels, brightness = 1) {
      const positions = new three.BufferAttribute(new Float32Array(count * 3), 3).setUsage(three.DynamicDrawUsage);
      const material = new three.PointsMaterial({ map, size: pixels, sizeAttenuation: false, alphaTest: 0.5 });
      material.color.setScalar(brightness);
      const cloud = new three.Points(new three.BufferGeometry().setAttribute('position', positions), material);
      cloud.frustumCulled = false;
      scene.add(cloud);
      return positions;
    },
  };
}

/** One draw call of points. `advance` steps one walker and says where it is. */
export async function points(
  count: number,
  image: string,
  advance: (index: number) => { x: number; y: number },
): Promise<Contestant> {
  const { canvas, add, render } = await pointCloud(image);
  const positions = add(count, size);
  return {
    canvas,
    frame() {
      for (let i = 0; i < count; i++) {
        const { x, y } = advance(i);
        positions.setXYZ(i, x, y, y);
      }
      positions.needsUpdate = true;
      render();
    },
  };
}

/** No engine at all: the least that the scene can cost. */
export function floorCrowd(count: number, image: string): Promise<Contestant> {
  const walkers = plainWalkers(count);
  return points(count, image, (index) => {
    walkers[index].step();
    return walkers[index];
  });
}
