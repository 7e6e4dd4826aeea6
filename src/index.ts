export { defineBehaviour } from './actors/behaviours/define-behaviour.js';
export { defineMachine } from './actors/define-machine.js';
export { defineObject } from './actors/definition.js';
export { InstanceFault } from './actors/faults.js';
export { instanceOf } from './actors/xstate/instance-actor.js';
export type { Audio, PlayedSound, PlayOptions, SoundDefinition } from './api/audio.js';
export type { Behaviour, BehaviourSelf, BehaviourUse } from './api/behaviour.js';
export type { Camera, CameraDefinition, FollowOptions, Viewport } from './api/camera.js';
export type { CollisionEvent, Handlers, TagEvent, WallEvent } from './api/events.js';
export type { Game, GameOptions, Snapshot, TimelineDefinition } from './api/game.js';
export type { AnyEvent, Fields, GameTypes, TagName, Tags, Untyped } from './api/game-types.js';
export type { Grid, GridDefinition, GridOptions } from './api/grid.js';
export type { Input, PlayerOptions, Pointer } from './api/input.js';
export type { AnyInstance, Contact, Instance, Target } from './api/instance.js';
export type { Machine } from './api/machine.js';
export type { InstanceOf, ObjectDefinition } from './api/object.js';
export type {
  Plugin,
  PluginContext,
  PluginDefinition,
  PluginDrawOptions,
  PluginEvents,
  PluginHooks,
  PluginPage,
  SavedPlugin,
  Stage,
  SystemOptions,
} from './api/plugin.js';
export type {
  GotoOptions,
  Layer,
  LayerDefinition,
  LightDefinition,
  PlacedInstance,
  Room,
  RoomDefinition,
  SceneryDefinition,
  SpawnOptions,
} from './api/room.js';
export type { SavedWorld } from './api/saving.js';
export type { TileDefinition, TileLayer, TileSetDefinition, TilesDefinition } from './api/tiles.js';
export { TickstageError } from './base/errors.js';
export { maths } from './base/public-maths.js';
export type { Random } from './base/random.js';
export type { TimeUnits } from './clock/duration.js';
export type { Phase, PhaseEvent } from './clock/phases.js';
export type { TimeSource, TimeSourceOptions } from './clock/time-source.js';
export { definePlugin } from './core/plugin.js';
export { PluginFault } from './core/plugin-fault.js';
export {
  defineFont,
  type Font,
  type FontDefinition,
  type GlyphDefinition,
  type MeasureOptions,
  type TextSize,
} from './draw/fonts/font.js';
export { defineGridFont, type GridFontDefinition } from './draw/fonts/grid-font.js';
export type { Blend, DrawOptions, Gfx, LookOptions, TextOptions } from './draw/gfx.js';
export type { Material, Pass } from './draw/shading.js';
export { drawSprites, type SpriteBatch } from './draw/sprite-batch.js';
export { defineSprite, type FrameDefinition, type SpriteDefinition } from './draw/sprite-definition.js';
export { record, recordingOf, replay } from './drivers/record.js';
export type { Recording, RecordOptions } from './drivers/recording.js';
export { createSaveSlots, type SaveSlots, type SlotInfo } from './drivers/slots.js';
export { memoryStorage, type SaveStorage } from './drivers/storage.js';
export { type VerifyOptions, verifyDeterminism } from './drivers/verify.js';
export { defineSound } from './features/audio/index.js';
export { defineGrid, defineRoom } from './features/rooms/index.js';
export { defineTimeline } from './features/timelines/index.js';
export { createGame } from './game/game.js';
export { editSave, type SavedName, type SaveEditor } from './game/saving/edit-save.js';
export { withTypes } from './game/with-types.js';
export type { Ease } from './space/easing.js';
export { definePath, type PathDefinition } from './space/path.js';
export type { Box, Mask, Point } from './space/shapes.js';
