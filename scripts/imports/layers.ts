export interface Layer {
  /** Folders or single files of `src`. `core+` is that folder and all that it may import. `index.ts` is the main entry. */
  readonly imports: string;
  /** Names of packages. `node:` is all of Node's own modules. */
  readonly packages?: string;
}

/** The public entries, which are all that somebody outside the package has, and `dom`, which knows no engine. */
const EXTENSION = 'index.ts browser/index.ts formats/index.ts inspection/index.ts utils/index.ts dom';

/**
 * What each folder of `src` may import besides itself. `features` stands for each folder in it, and from outside
 * a feature only its `index.ts` may be imported.
 */
export const LAYERS: Readonly<Record<string, Layer>> = {
  base: { imports: '', packages: 'rxjs pure-rand' },
  dom: { imports: '', packages: 'elkjs' },
  state: { imports: 'base', packages: 'valibot' },
  clock: { imports: 'base state', packages: 'rxjs valibot' },
  space: { imports: 'base' },
  draw: { imports: 'space+' },
  api: { imports: 'clock+ draw+', packages: 'rxjs xstate' },
  actors: { imports: 'api+', packages: 'rxjs valibot xstate' },
  core: { imports: 'actors+', packages: 'rxjs valibot' },
  features: { imports: 'core+ features', packages: 'rxjs valibot' },
  game: { imports: 'features+', packages: 'rxjs valibot' },
  drivers: { imports: 'core+', packages: 'rxjs valibot' },
  'index.ts': { imports: 'game+ drivers' },
  utils: { imports: 'game+ browser/view.ts browser/view-parts.ts' },
  navigation: { imports: 'game+', packages: 'flatqueue' },
  particles: { imports: 'game+' },
  transitions: { imports: 'game+' },
  net: { imports: 'game+ drivers', packages: 'rxjs valibot xstate' },
  colyseus: { imports: 'net+', packages: '@colyseus/sdk rxjs' },
  server: {
    imports: 'net+',
    packages: '@colyseus/core @colyseus/redis-driver @colyseus/redis-presence @colyseus/ws-transport node:',
  },
  formats: { imports: 'index.ts utils/index.ts', packages: '@rgrove/parse-xml fflate fzstd valibot' },
  render: { imports: 'draw+', packages: 'three potpack' },
  effects: { imports: 'game+ render' },
  browser: { imports: 'game+ drivers render dom', packages: 'rxjs' },
  inspection: {
    imports: 'sequences/steps.ts net/types.ts ink/listeners.ts ink/story-parts.ts ink/texts.ts browser+',
    packages: 'rxjs',
  },
  explore: { imports: 'inspection+ ink/containers.ts ink/story-vars.ts', packages: 'valibot' },
  behaviours: { imports: EXTENSION },
  sequences: { imports: 'utils+', packages: 'rxjs xstate' },
  menus: { imports: EXTENSION },
  react: { imports: `${EXTENSION} menus/index.ts`, packages: 'react react-dom rxjs' },
  ink: { imports: EXTENSION, packages: 'inkjs rxjs valibot' },
  inspector: { imports: EXTENSION, packages: '@jridgewell/sourcemap-codec rxjs' },
  cli: {
    imports: `${EXTENSION} explore/index.ts ink/text/extract.ts vite/compile-ink.ts vite/po.ts vite/utf8.ts base server/index.ts`,
    packages: 'gettext-parser node: vite',
  },
  hot: { imports: 'browser+ ink', packages: 'rxjs vite' },
  vite: {
    imports: `${EXTENSION} hot/messages.ts hot/options-module.ts ink/ink-json.ts ink/text/languages.ts ink/text/pieces.ts ink/text/placeholders.ts`,
    packages: 'estree-walker gettext-parser inkjs magic-string node: vite',
  },
};

/** These import the package by its name, as its users do, and nothing from `src`. */
export const USERS: readonly string[] = ['stories', 'bench'];

/** Folders whose files may import each other in a circle. */
export const MAY_CIRCLE: readonly string[] = [
  // An instance's type names the game's, and the game's names the instance's.
  'api',
];
