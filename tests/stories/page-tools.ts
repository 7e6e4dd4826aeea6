// What the tests need inside the built gallery, which has this file as /tools.js.
export { inspectView } from 'tickstage/inspection';
export { matchOf } from 'tickstage/net';
export { languages } from '../../stories/halt/languages.js';
export { act, play } from './halt-reader.js';
