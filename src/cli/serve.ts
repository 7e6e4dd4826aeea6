import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { TickstageError } from '../base/errors.js';
import type { StartServerOptions, startServer } from '../server/index.js';
import { type Command, defineCommand } from './command.js';

const ENTRY = 'virtual:tickstage-serve';

type Loaded = { startServer: typeof startServer } & Pick<StartServerOptions, 'referee' | 'allow'>;

function needs(packages: string): (cause: { code?: string }) => never {
  return (cause) => {
    if (cause?.code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new TickstageError(`It needs more packages. Run: npm install ${packages}`, { cause });
  };
}

/** Through the project's own Vite, so that the game can be TypeScript, and import its maps and art. */
async function loadWithGame(file: string): Promise<Loaded> {
  if (!existsSync(file)) throw new TickstageError(`There is no file ${file}.`);
  const { createServer } = await import('vite').catch(needs('vite'));
  // The server comes the same way, so that it and the game share one copy of the engine.
  const code = `export { startServer } from 'tickstage/server'; export * as game from ${JSON.stringify(resolve(file))};`;
  const vite = await createServer({
    appType: 'custom',
    logLevel: 'error',
    server: { middlewareMode: true, ws: false, watch: null },
    optimizeDeps: { noDiscovery: true },
    plugins: [
      { name: ENTRY, resolveId: (id) => (id === ENTRY ? id : null), load: (id) => (id === ENTRY ? code : null) },
    ],
  });
  try {
    const { startServer, game } = await vite.ssrLoadModule(ENTRY);
    if (typeof game.makeGame === 'function') return { startServer, referee: game.makeGame, allow: game.allow };
    throw new TickstageError(`${file} must export makeGame: a function that makes the game as the clients do.`);
  } finally {
    await vite.close();
  }
}

/** `tickstage serve`: the server for matches. */
export const command: Command = defineCommand({
  positionals: ['[GAME]'],
  options: {
    port: { value: 'PORT', help: '2567 by default. With 0 it takes a free one' },
    host: { value: 'ADDRESS', help: '127.0.0.1 by default. With 0.0.0.0, other machines can reach it' },
    redis: { value: 'URL', help: 'Shares matches with the other processes on that Redis' },
    'public-address': { value: 'HOST:PORT', help: 'With --redis: where clients reach this very process' },
    'max-matches': { value: 'COUNT', help: 'How many matches this process opens: 500 by default' },
  },
  async run([game], values) {
    const numberOf = (name: 'port' | 'max-matches'): number | undefined => {
      const value = values[name];
      if (value === undefined || /^\d+$/.test(value)) return value === undefined ? value : Number(value);
      throw new TickstageError(`--${name} takes a whole number, not "${value}".`);
    };
    const [port, maxMatches] = [numberOf('port'), numberOf('max-matches')];
    const plain = await import('../server/index.js').catch(needs('@colyseus/core@0.18 @colyseus/ws-transport@0.18'));
    const { startServer, referee, allow }: Loaded = game === undefined ? plain : await loadWithGame(game);
    const { host, redis, 'public-address': publicAddress } = values;
    const server = await startServer({ port, host, redis, publicAddress, maxMatches, referee, allow });
    console.log(`Serving matches at ${server.url}${game ? `, with ${game} as referee` : ''}`);
    await Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
    await server.close();
    return 0;
  },
});
