export { tickstage, tickstage as default } from './plugin.js';
