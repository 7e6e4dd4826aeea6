import type { Result } from '../measure.js';
import { collisions } from './collisions.js';
import { exploring, planted } from './exploring.js';
import { alarms, polling, tags } from './idle.js';
import { life, spawning } from './life.js';
import { heap, memory } from './memory.js';
import { rollback, server, serverProcess } from './network.js';
import { neighbours, separation } from './packed-horde.js';
import { paths } from './paths.js';
import { recording, saves, snapshots } from './saves.js';
import { seeking } from './seeking.js';
import { walls } from './walls.js';

const cases: Record<string, () => Result[] | Promise<Result[]>> = {
  polling,
  tags,
  alarms,
  memory,
  life,
  spawning,
  heap,
  collisions,
  walls,
  separation,
  neighbours,
  paths,
  saves,
  snapshots,
  recording,
  seeking,
  rollback,
  server,
  serverProcess,
  planted,
  exploring,
};

console.log(JSON.stringify(await cases[process.argv[2]]()));
