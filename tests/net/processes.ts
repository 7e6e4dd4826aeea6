import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Resolves once the process has printed something that matches. */
async function start(command, args, ready) {
  const child = spawn(command, args, { cwd: ROOT, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  const closed = new Promise((resolve) => child.on('close', resolve));
  const found = await new Promise((resolve, reject) => {
    const hear = (data) => {
      output += data;
      if (ready.test(output)) resolve(ready.exec(output));
    };
    for (const stream of [child.stdout, child.stderr]) stream.on('data', hear);
    child.on('error', reject);
    closed.then((code) => reject(new Error(`${command} ended with ${code}: ${output}`)));
  });
  /** Resolves to the exit code. */
  const stop = (signal = 'SIGKILL') => {
    child.kill(signal);
    return closed;
  };
  return { found, stop, output: () => output };
}

/** Runs `tickstage serve` on a free port of the loopback address. Call `stop` afterwards. */
export async function serve(...args) {
  const line = ['--import', 'tsx', 'src/cli/bin.ts', 'serve', '--port', '0', ...args];
  const { found, ...server } = await start(process.execPath, line, /Serving matches at (http:[/\d.:]+)[,\n]/);
  return { ...server, url: found[1] };
}

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Runs a Redis that keeps nothing, on a free port of the loopback address. */
export async function startRedis() {
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--appendonly', 'no'];
  return { ...(await start('redis-server', args, /Ready to accept/)), url: `redis://127.0.0.1:${port}` };
}
