import { createServer, type Server } from 'node:http';

const MAX_BODY_BYTES = 1024;
const REQUEST = /^(POST|OPTIONS) \/matchmake\/(create|joinById)\/[\w-]+$|^GET \/__healthcheck$/;
const UPGRADE = /^\/[\w/-]+\?sessionId=[\w-]+$/;

/**
 * The server that listens. It passes on only the requests that a match needs, for Colyseus reads a body of any size,
 * and an address that it cannot parse would end the process.
 */
export function createFront(colyseus: Server): Server {
  const front = createServer((request, response) => {
    const { method, url, headers } = request;
    const isLarge = 'transfer-encoding' in headers || Number(headers['content-length'] ?? 0) > MAX_BODY_BYTES;
    if (isLarge || !REQUEST.test(`${method} ${url}`)) {
      response.writeHead(isLarge ? 413 : 404, { connection: 'close' }).end();
      return;
    }
    Object.assign(headers, { host: 'localhost', 'x-forwarded-proto': 'http' });
    colyseus.emit('request', request, response);
  });
  return front.on('upgrade', (request, socket, head) => {
    if (UPGRADE.test(request.url ?? '')) colyseus.emit('upgrade', request, socket, head);
    else socket.destroy();
  });
}
