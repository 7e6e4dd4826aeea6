import { basename, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import type { EnvironmentModuleNode as Module, Plugin, ResolvedConfig } from 'vite';
import { MESSAGES } from '../../hot/messages.js';
import { OPTIONS_QUERY } from '../../hot/options-module.js';
import { isOptionsModule, usedByOptions, withImporters } from './graph.js';
import { splitModule } from './options-source.js';
import type { Node } from './syntax.js';
import { EMPTY_OPTIONS_MODULE, instrumentModule, optionsModuleCode } from './write.js';

const SCRIPT = /\.[cm]?[jt]sx?$/;
const MEDIA = /\.(png|jpe?g|gif|webp|avif|svg|wav|mp3|ogg|opus|m4a|flac|webm)$/i;

/** Hot reload's half in the dev server. `docs/hot-reload.md` says how the halves work. */
export function hotReload(): Plugin {
  const engine = fileURLToPath(new URL('../..', import.meta.url)).replaceAll('\\', '/');
  const isLibrary = (file: string): boolean => file.includes('/node_modules/') || file.startsWith(engine);
  /** Files that make or mount a game. Running one again would double it. */
  const hosts = new Set<string>();
  /** For each file that calls `createGame`, the ids of the modules that its page code imports. */
  const pageImports = new Map<string | null, Set<string | null | undefined>>();
  /** Modules that options are, or once were, made from. */
  const everUsed = new WeakSet<Module>();
  const runsOnce = ({ id, file, isSelfAccepting }: Module): boolean =>
    isSelfAccepting === true || (!id?.startsWith('\0') && (isLibrary(file ?? '') || hosts.has(id ?? '')));
  /** Vite's graph keeps the imports that a file had when the page ran it, also those that only its options used. */
  const affectsPage = (changed: readonly Module[]): boolean =>
    withImporters(changed, (importer, { id }) => pageImports.get(importer.id)?.has(id) ?? true).some(
      (module) => runsOnce(module) || (module.importers.size === 0 && !everUsed.has(module)),
    );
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
      // So would the first import of its helpers, or of one of its peers.
      return isBundled
        ? { optimizeDeps: { include: ['tickstage', 'tickstage/hot', 'tickstage/utils', 'rxjs', 'xstate'] } }
        : undefined;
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
      ws.on(MESSAGES.log, (message: string) =>
        config.logger.info(stripVTControlCharacters(String(message)), { timestamp: true }),
      );
      ws.on(MESSAGES.restart, (name: string) => {
        const module = client.moduleGraph.getModuleById(posix.join(config.root, String(name)));
        if (module) void client.reloadModule(module);
      });
    },

    async transform(code, id) {
      const file = id.replace(OPTIONS_QUERY, '');
      if (!isOn || !SCRIPT.test(file) || file.includes('?') || file.startsWith('\0') || isLibrary(file)) return null;
      const split = code.includes('createGame') ? splitModule(code, this.parse(code) as unknown as Node) : undefined;
      if (file !== id) {
        if (!split) return { code: EMPTY_OPTIONS_MODULE, map: { mappings: '' } };
        const sourceMap = `data:application/json;base64,${Buffer.from(JSON.stringify(this.getCombinedSourcemap())).toString('base64')}`;
        // The code that the page evaluates goes by this module's URL and has the file's layout, so the file's map stays.
        return { code: optionsModuleCode(posix.relative(config.root, file), split, sourceMap), map: null };
      }
      if (split || /\bmount\b[^;]*tickstage\/browser/.test(code)) hosts.add(id);
      else hosts.delete(id);
      pageImports.delete(id);
      if (!split) return null;
      const resolved = await Promise.all(split.pageSources.map((source) => this.resolve(source, id)));
      pageImports.set(id, new Set(resolved.map((each) => each?.id)));
      const edited = instrumentModule(code, file, split);
      return { code: edited.toString(), map: edited.generateMap({ hires: 'boundary' }) };
    },

    hotUpdate({ type, file, modules, timestamp }) {
      if (!isOn || !playing) return undefined;
      const { moduleGraph, hot } = this.environment;
      if (modules.length === 0) {
        if (type !== 'delete' && MEDIA.test(file)) hot.send(MESSAGES.media, basename(file));
        return undefined;
      }
      const used = usedByOptions([...moduleGraph.idToModuleMap.values()], runsOnce);
      for (const module of used) everUsed.add(module);
      // Only the modules between the change and the options run again. Vite would go on to the page's own code.
      const stale = withImporters(
        modules.filter((module) => used.has(module)),
        (importer) => used.has(importer),
      );
      if (stale.length === 0) return affectsPage(modules) ? undefined : [];
      // The game keeps what it has. A file of the same name usually follows, or an edit that takes the import out.
      if (type === 'delete') return [];
      for (const module of stale) {
        // Its importers now ask for it under a new URL, which the page has not run yet.
        module.lastHMRTimestamp = timestamp;
        moduleGraph.invalidateModule(module);
      }
      return stale.filter(isOptionsModule);
    },
  };
}
