export { type ConnectOptions, connectToServer, type ServerTransport } from './transport.js';
