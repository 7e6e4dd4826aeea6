import { Bat } from './bat.js';
import { Brazier } from './brazier.js';
import { Burst } from './burst.js';
import { Campfire } from './campfire.js';
import { Crystals } from './crystals.js';
import { Director } from './director.js';
import { Ember } from './ember.js';
import { Ending } from './ending.js';
import { Enemy } from './enemy.js';
import { Gate } from './gate.js';
import { Heart } from './heart.js';
import { Hero } from './hero.js';
import { Hexer } from './hexer.js';
import { Hud } from './hud.js';
import { Mark } from './mark.js';
import { Motes } from './motes.js';
import { Orb } from './orb.js';
import { Pillar } from './pillar.js';
import { Pot } from './pot.js';
import { Prop } from './prop.js';
import { Slash } from './slash.js';
import { Slime } from './slime.js';
import { Solid } from './solid.js';
import { Soul } from './soul.js';
import { Title } from './title.js';
import { Torch } from './torch.js';
import { Warden } from './warden.js';

/** An object's `name` is the class that places it in a Tiled map. */
export const objects = [
  ...[Hero, Slash],
  ...[Enemy, Slime, Bat, Hexer, Warden, Mark, Orb],
  ...[Solid, Pillar, Soul, Gate, Campfire, Pot, Heart, Ember],
  ...[Prop, Brazier, Crystals, Torch, Burst, Motes],
  ...[Director, Hud, Title, Ending],
];
