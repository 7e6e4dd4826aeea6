import { mount } from 'tickstage/browser';
import { makeGame } from './game';

const game = makeGame();
await mount(game, { load: 'byRoom' });
