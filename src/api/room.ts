import type { Blend } from '../draw/gfx.js';
import type { SpriteDefinition } from '../draw/sprite-definition.js';
import type { PathDefinition } from '../space/path.js';
import type { SoundDefinition } from './audio.js';
import type { CameraDefinition } from './camera.js';
import type { Game } from './game.js';
import type { Fields, Untyped } from './game-types.js';
import type { AnyInstance } from './instance.js';
import type { ObjectDefinition } from './object.js';
import type { Plugin } from './plugin.js';
import type { TileLayer, TilesDefinition } from './tiles.js';

/** A picture that a layer shows behind its instances. */
export interface BackgroundDefinition {
  readonly sprite: string;
  /** Tile it along these axes: both by default. */
  readonly repeat?: 'both' | 'x' | 'y' | 'none';
  /** Pixels a step by which it drifts. */
  readonly speed?: readonly [x: number, y: number];
}

/** A sprite that a layer draws and sorts among its instances. It is no instance: it has no state and blocks nothing. */
export interface SceneryDefinition {
  readonly sprite: string;
  readonly x: number;
  readonly y: number;
  readonly xScale?: number;
  readonly yScale?: number;
  readonly angle?: number;
  readonly alpha?: number;
  /** What it sorts by: its y by default. In a layer that does not sort by y, it is by default behind the instances. */
  readonly sortY?: number;
}

/** What makes a layer a light layer. */
export interface LightDefinition {
  /** The light where nothing is drawn: black by default. */
  readonly ambient?: number;
  /** Its texels to a pixel of the game. By default, and at most, it has the canvas's. Soft lights need few, and cost less so. */
  readonly resolution?: number;
}

/** A layer of a room. */
export interface LayerDefinition {
  readonly name: string;
  /**
   * Higher is farther back. By default the last layer has 0, and each before it 100 more. Layers of one depth
   * that sort by y sort with each other.
   */
  readonly depth?: number;
  /** `'y'` by default, but `'none'` for a layer with tiles or a background. `'tilt'` sorts each pixel by y and height. */
  readonly sort?: 'y' | 'none' | 'tilt';
  /** With `sort: 'tilt'`: its tiles lie flat, and do not stand. A tile's property `flat` overrides it. */
  readonly flat?: boolean;
  /** With `sort: 'tilt'`: the height of its tiles, or of the bottom edges of those that stand. A tile's property `z` is added. */
  readonly z?: number;
  /** Makes it a light layer: its draws add up over an ambient light, and then multiply all that is behind. */
  readonly light?: LightDefinition;
  readonly tiles?: TilesDefinition;
  readonly background?: BackgroundDefinition;
  readonly scenery?: readonly SceneryDefinition[];
  /** Shifts its tiles, background and scenery. */
  readonly offset?: readonly [x: number, y: number];
  /** How far they move with the camera: 1 like the room, 0 not at all. */
  readonly parallax?: readonly [x: number, y: number];
  /** The camera position at which parallax shifts nothing: by default, that of a view in the room's corner. */
  readonly parallaxOrigin?: readonly [x: number, y: number];
  /** Of its tiles, background and scenery. */
  readonly alpha?: number;
  readonly blend?: Blend;
  readonly tint?: number;
  readonly visible?: boolean;
}

/** Where and how an instance starts. */
export interface SpawnOptions<Vars = Fields> {
  x?: number;
  y?: number;
  z?: number;
  layer?: string;
  depth?: number;
  sprite?: string;
  imageIndex?: number;
  xScale?: number;
  yScale?: number;
  angle?: number;
  alpha?: number;
  tint?: number;
  blend?: Blend;
  visible?: boolean;
  speed?: number;
  direction?: number;
  /** Replaces those fields of the object's `vars`. */
  vars?: Partial<Vars>;
  /** Whose input it hears. */
  player?: number;
  /** What `game.named` finds it by. */
  name?: string;
  /** It is destroyed with this instance. */
  owner?: AnyInstance;
}

/** An instance that a room starts with. */
export interface PlacedInstance<T = Untyped> extends Readonly<Omit<SpawnOptions, 'owner'>> {
  /** The object, or its name. */
  readonly object: ObjectDefinition | string;
  /** Tells it from the room's others when a patch edits the list. A map's objects have their own. */
  readonly id?: number | string;
  /** Plain objects in its `vars` merge with the object's own, at any depth, and do not replace them. */
  readonly mergeVars?: boolean;
  /**
   * Added to the y by which it sorts while it is in its layer. If that does not sort by y, this is its place among
   * the `sortY` of the scenery.
   */
  readonly sortShift?: number;
  /** Runs after the object's own `create`, once the machine has started. */
  readonly create?: (me: AnyInstance<T>) => void;
}

/** A level or screen. */
export interface RoomDefinition<T = Untyped> {
  readonly name: string;
  /** The game's size by default. */
  readonly width?: number;
  readonly height?: number;
  /** A colour. Without one it is black, or clear on a transparent canvas. */
  readonly background?: number;
  /** Without one that holds neither tiles nor a background, `'instances'` is added in front, but behind the lights. */
  readonly layers?: readonly LayerDefinition[];
  readonly instances?: readonly PlacedInstance<T>[];
  /** One that fills the screen by default. */
  readonly cameras?: readonly CameraDefinition[];
  /** Its instances wait, frozen, while the game is in another room. */
  readonly persistent?: boolean;
  /** Sprites and paths that join the game with the room, as a map's do. */
  readonly sprites?: readonly SpriteDefinition[];
  readonly paths?: readonly PathDefinition[];
  /** Sounds that join the game with the room. With `load: 'byRoom'`, these and its `sprites` load when it is entered. */
  readonly sounds?: readonly SoundDefinition[];
  /** Whatever the game wants to know about the room. */
  readonly properties?: Readonly<Fields>;
  /** Runs after its instances are made, before `roomStart`. */
  readonly create?: (game: Game<T>) => void;
}

/** Options of `game.gotoRoom`. */
export interface GotoOptions {
  /** What `roomStart` gets. */
  args?: Fields;
  /** The steps in which the screen is covered and uncovered again. The room changes halfway. */
  fade?: number;
  /** Of the cover: black by default. */
  color?: number;
  /** Another cover than a fade, from `tickstage/transitions`. With it, `fade` is 40 by default. */
  transition?: Plugin<'transition'>;
}

/** A layer of the current room. */
export interface Layer {
  readonly name: string;
  readonly depth: number;
  /** These three affect its tiles, background and scenery, and are saved. The first two also switch and fade a light layer. */
  visible: boolean;
  alpha: number;
  tint: number;
}

/** The room that the game is in. */
export interface Room {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly properties: Readonly<Fields>;
  readonly layers: readonly Layer[];
  layer(name: string): Layer;
  tiles(layer: string): TileLayer;
}
