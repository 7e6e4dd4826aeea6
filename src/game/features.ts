import { basics } from '../core/basics.js';
import { Core } from '../core/core.js';
import { PluginHost } from '../core/plugin-host.js';
import type { Animating } from '../features/animation/index.js';
import { animationFeature } from '../features/animation/index.js';
import type { AudioState } from '../features/audio/index.js';
import { audioFeature } from '../features/audio/index.js';
import type { Cameras } from '../features/cameras/index.js';
import { camerasFeature } from '../features/cameras/index.js';
import type { Bodies, Queries, Walls } from '../features/collisions/index.js';
import { collisionsFeature } from '../features/collisions/index.js';
import type { Drawable, DrawSystem } from '../features/drawing/index.js';
import { drawingFeature } from '../features/drawing/index.js';
import type { InputState, Pointable } from '../features/input/index.js';
import { inputFeature } from '../features/input/index.js';
import type { Mover } from '../features/motion/index.js';
import { motionFeature } from '../features/motion/index.js';
import type { RoomMember, Rooms } from '../features/rooms/index.js';
import { roomsFeature } from '../features/rooms/index.js';
import type { TimelinePlayer, Timelines } from '../features/timelines/index.js';
import { timelinesFeature } from '../features/timelines/index.js';

/** All that the engine's features need of an instance. */
export type Member = RoomMember & Animating & Mover & TimelinePlayer & Pointable & Drawable;

/** The core with the engine's features set up on it. */
export abstract class Features<E extends Member = Member> extends Core<E> {
  readonly plugins = new PluginHost(this);
  rooms!: Rooms;
  cameras!: Cameras;
  bodies!: Bodies;
  queries!: Queries;
  walls!: Walls;
  timelines!: Timelines;
  inputs!: readonly InputState[];
  input!: InputState;
  audio!: AudioState;
  drawing!: DrawSystem;

  /** This order is that of systems within a stage, and of the parts of a save, which the hash counts. */
  protected addFeatures(): void {
    const { plugins } = this;
    plugins.addFeature(basics);
    this.rooms = plugins.addFeature(roomsFeature);
    this.cameras = plugins.addFeature(camerasFeature);
    plugins.addFeature(animationFeature);
    Object.assign(this, plugins.addFeature(collisionsFeature));
    plugins.addFeature(motionFeature);
    this.timelines = plugins.addFeature(timelinesFeature);
    this.inputs = plugins.addFeature(inputFeature);
    this.input = this.inputs[0];
    this.audio = plugins.addFeature(audioFeature);
    this.drawing = plugins.addFeature(drawingFeature);
  }
}
