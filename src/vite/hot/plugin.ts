import { basename, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { EnvironmentModuleNode as Module, Plugin, ResolvedConfig } from 'vite';
import { MESSAGES } from '../../hot/messages.js';
import { cutOptions } from './cut.js';
import { modulesBetween } from './graph.js';
import type { Node } from './syntax.js';
import { NO_RECIPE, RECIPE_QUERY, recipeCode, watchedCode } from './write.js';

const SCRIPT = /\.[cm]?[jt]sx?$/;
const MEDIA = /\.(png|jpe?g|gif|webp|avif|svg|wav|mp3|ogg|opus|m4a|flac|webm)$/i;

function isRecipe({ id }: Module): boolean {
  return id?.endsWith(RECIPE_QUERY) ?? false;
}

/** Hot reload's half in the dev server. `docs/hot-reload.md` says how the halves work. */
export function hotReload(): Plugin {
  const engine = fileURLToPath(new URL('../..', import.meta.url)).replaceAll('\\', '/');
  const isLibrary = (file: string): boolean => file.includes('/node_modules/') || file.startsWith(engine);
  /** Files that make or mount a game. Running one again would double it. */
  const hosts = new Set<string>();
  const runsOnce = ({ id, file, isSelfAccepting }: Module): boolean =>
    isSelfAccepting === true || (!id?.startsWith('\0') && (isLibrary(file ?? '') || hosts.has(id ?? '')));
  let config: ResolvedConfig;
  let isOn = false;
  /** Whether the page that loaded last has a game. If its code failed before that, only a reload helps. */
  let playing = false;

  return {
    name: 'tickstage:hot',
    enforce: 'post',
    apply: (_, { command, mode }) => command === 'serve' && mode !== 'test',
    applyToEnvironment: ({ name }) => name === 'client',

    config({ optimizeDeps: { include = [], exclude = [] } = {} }) {
      // Bundled apart from the engine, it would bring a second copy of it. Found late, it would reload the page.
      const isBundled =
        include.includes('tickstage') || (engine.includes('/node_modules/') && !exclude.includes('tickstage'));
      return isBundled ? { optimizeDeps: { include: ['tickstage', 'tickstage/hot'] } } : undefined;
    },

    configResolved(resolved) {
      config = resolved;
      isOn = resolved.server.hmr !== false && !resolved.plugins.some(({ name }) => name.startsWith('vitest'));
    },

    configureServer({ ws, environments: { client } }) {
      ws.on('connection', () => {
        playing = false;
      });
      ws.on(MESSAGES.playing, () => {
        playing = true;
      });
      ws.on(MESSAGES.restart, (name: string) => {
        const module = client.moduleGraph.getModuleById(posix.join(config.root, String(name)));
        if (module) void client.reloadModule(module);
      });
    },

    transform(code, id) {
      const file = id.replace(RECIPE_QUERY, '');
      if (!isOn || !SCRIPT.test(file) || file.includes('?') || file.startsWith('\0') || isLibrary(file)) return null;
      const cutting = code.includes('createGame') ? cutOptions(code, this.parse(code) as unknown as Node) : undefined;
      if (file !== id)
        return {
          code: cutting ? recipeCode(posix.relative(config.root, file), cutting) : NO_RECIPE,
          map: { mappings: '' },
        };
      if (cutting || /\bmount\b[^;]*tickstage\/browser/.test(code)) hosts.add(id);
      else hosts.delete(id);
      return cutting && { code: watchedCode(code, file, cutting), map: null };
    },

    hotUpdate({ type, file, modules, timestamp }) {
      if (!isOn || !playing || type === 'delete') return undefined;
      const { moduleGraph, hot } = this.environment;
      if (modules.length === 0 && MEDIA.test(file)) hot.send(MESSAGES.media, basename(file));
      const stale = modulesBetween(modules, [...moduleGraph.idToModuleMap.values()].filter(isRecipe), runsOnce);
      if (stale.size === 0) return undefined;
      for (const module of stale) {
        // Its importers now ask for it under a new URL, which the page has not run yet.
        module.lastHMRTimestamp = timestamp;
        moduleGraph.invalidateModule(module);
      }
      return [...stale].filter(isRecipe);
    },
  };
}
