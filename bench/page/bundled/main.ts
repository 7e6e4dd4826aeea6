// The crowd alone, as a user's entry would be, for each bundler to build.
import { seat } from '../contestant.js';
import { DISC } from '../images.js';
import { ourCrowd } from '../tickstage.js';

window.seat = ourCrowd(10_000, { walker: DISC }).then(seat);
