import type { Result } from '../measure.js';
import { collisions } from './collisions.js';
import { heap, life } from './life.js';
import { recording, saves } from './saves.js';

const cases: Record<string, () => Result[]> = { life, heap, collisions, saves, recording };

console.log(JSON.stringify(cases[process.argv[2]]()));
