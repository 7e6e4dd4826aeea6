export type { InputFrame } from '../features/input/index.js';
export { Desync, type DesyncSide } from './desync.js';
export { createMatch, matchOf } from './match.js';
export {
  createMemoryNetwork,
  type Latency,
  type MemoryNetwork,
  type MemoryNetworkOptions,
  type MemoryTransport,
} from './memory.js';
export type {
  AllowedEvents,
  ConfirmedStep,
  Match,
  MatchOptions,
  MatchStats,
  MatchStatus,
  Rollback,
  SeatStatus,
  ServerOptions,
  Transport,
} from './types.js';
