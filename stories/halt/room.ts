import { Card } from './card.js';
import { at, ROOM_WIDTH, SCREEN } from './marks.js';
import { Nell } from './nell.js';
import { Heron, Person, Subject } from './people.js';
import { Lamp, Lever, Office, Scenery, Train } from './props.js';
import { Tale } from './tale.js';
import { defineRoom } from './types.js';
import { Weather } from './weather.js';

export const objects = [Tale, Card, Weather, Subject, Person, Nell, Heron, Scenery, Office, Lamp, Lever, Train];

/** The story knows each instance by its `name`. */
export const halt = defineRoom({
  name: 'halt',
  width: ROOM_WIDTH,
  height: SCREEN.height,
  layers: [
    { name: 'marsh', background: { sprite: 'marsh' }, parallax: [0.3, 1] },
    { name: 'platform', background: { sprite: 'platform' } },
    { name: 'instances' },
    { name: 'reeds', background: { sprite: 'reeds' }, parallax: [1.4, 1] },
  ],
  instances: [
    { object: Weather },
    { object: Train, name: 'train', ...at('west') },
    { object: Office, x: 103, y: 117 },
    { object: Scenery, sprite: 'churns', x: 26, y: 119 },
    { object: Scenery, sprite: 'tub', x: 478, y: 118 },
    { object: Scenery, sprite: 'nameboard', x: 452, y: 117 },
    { object: Lamp, name: 'west_lamp', x: 198, y: 118 },
    { object: Lamp, name: 'middle_lamp', x: 344, y: 118 },
    { object: Lamp, name: 'east_lamp', x: 498, y: 118 },
    { object: Subject, name: 'bench', sprite: 'bench', x: 238, y: 119, vars: { label: 'Bench', height: 19 } },
    { object: Lever, name: 'lever', x: 524, y: 121, vars: { label: 'Signal lever', height: 24 } },
    { object: Nell, name: 'nell', ...at('steps') },
    { object: Person, name: 'pim', ...at('eels'), vars: { label: 'Pim', height: 30 } },
    { object: Person, name: 'thrupp', ...at('office'), visible: false, vars: { label: 'Miss Thrupp' } },
    { object: Person, name: 'bram', ...at('cab_door'), visible: false },
    { object: Heron, name: 'grey', ...at('sky'), visible: false, vars: { label: 'Mr Grey' } },
    // Last, for its first command runs at once.
    { object: Tale, name: 'tale' },
  ],
  cameras: [{ follow: Nell, lerp: 0.04, offset: [24, 0] }],
});
