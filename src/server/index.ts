export { defineMatchRoom, type MatchRoomOptions } from './room.js';
export { type RunningServer, type StartServerOptions, startServer } from './start.js';
