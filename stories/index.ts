import alarms from './alarms.js';
import behaviours from './behaviours.js';
import cameras from './cameras.js';
import collisions from './collisions.js';
import crowd from './crowd.js';
import depth from './depth.js';
import duel from './duel/index.js';
import faults from './faults.js';
import fonts from './fonts.js';
import glade from './glade/index.js';
import halt from './halt/index.js';
import heights from './heights.js';
import input from './input.js';
import lamplight from './lamplight/index.js';
import lights from './lights.js';
import materials from './materials.js';
import motion from './motion.js';
import overlay from './overlay/index.js';
import parallax from './parallax.js';
import parents from './parents.js';
import particles from './particles.js';
import passes from './passes.js';
import paths from './paths.js';
import phases from './phases.js';
import platformer from './platformer/index.js';
import rewind from './rewind.js';
import rollback from './rollback/index.js';
import rooms from './rooms.js';
import sequences from './sequences.js';
import shapes from './shapes.js';
import showcase from './showcase/index.js';
import sound from './sound.js';
import sprites from './sprites.js';
import statecharts from './statecharts.js';
import type { Story, StoryGroup } from './story.js';
import streams from './streams.js';
import surfaces from './surfaces.js';
import tactics from './tactics/index.js';
import tags from './tags.js';
import text from './text.js';
import timeSources from './time-sources.js';
import timelines from './timelines.js';
import transitions from './transitions.js';
import tweens from './tweens.js';

/** The gallery, in order. A story's id is the name of its file or folder. */
export const groups: readonly StoryGroup[] = [
  { title: 'Games', stories: { showcase, lamplight, tactics, halt, overlay, glade, platformer } },
  { title: 'Several players', stories: { duel, rollback } },
  { title: 'Clock', stories: { phases, alarms, 'time-sources': timeSources, timelines } },
  { title: 'Actors', stories: { statecharts, parents, behaviours, sequences, streams, tags, faults, crowd } },
  { title: 'World', stories: { rooms, transitions, motion, paths, tweens, collisions, input } },
  { title: 'Time travel', stories: { rewind } },
  { title: 'Picture and sound', stories: { sprites, depth, cameras, shapes, parallax, particles, text, fonts, sound } },
  { title: 'Effects', stories: { materials, lights, heights, surfaces, passes } },
];

export const stories: Readonly<Record<string, Story>> = Object.assign({}, ...groups.map((group) => group.stories));
