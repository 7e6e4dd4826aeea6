export interface Layer {
  /** Folders of `src`. `core+` is that folder and all that it may import. `index.ts` is the package's main entry. */
  readonly imports: string;
  /** Names of packages. `node:` is all of Node's own modules. */
  readonly packages?: string;
}

/**
 * What each folder of `src` may import besides itself. `features` stands for each folder in it, and from outside
 * a feature only its `index.ts` may be imported.
 */
export const LAYERS: Readonly<Record<string, Layer>> = {
  base: { imports: '', packages: 'rxjs pure-rand' },
  dom: { imports: '' },
  save: { imports: 'base', packages: 'valibot' },
  state: { imports: 'base', packages: 'valibot' },
  clock: { imports: 'base save state', packages: 'rxjs valibot' },
  space: { imports: 'base' },
  draw: { imports: 'space+' },
  api: { imports: 'clock+ draw+', packages: 'rxjs xstate' },
  actors: { imports: 'api+', packages: 'rxjs valibot xstate' },
  core: { imports: 'actors+', packages: 'rxjs valibot' },
  features: { imports: 'core+ features', packages: 'rxjs valibot' },
  game: { imports: 'features+', packages: 'rxjs valibot' },
  drivers: { imports: 'core+', packages: 'rxjs valibot' },
  'index.ts': { imports: 'game+ drivers' },
  utils: { imports: 'game+ dom', packages: 'rxjs valibot' },
  formats: { imports: 'api+', packages: '@rgrove/parse-xml fflate fzstd inkjs valibot' },
  render: { imports: 'draw+', packages: 'three potpack' },
  browser: { imports: 'game+ drivers render dom', packages: 'rxjs' },
  inspection: { imports: 'browser+', packages: 'rxjs' },
  react: { imports: 'browser+ index.ts utils', packages: 'react react-dom rxjs' },
  ink: { imports: 'browser+ formats index.ts utils', packages: 'inkjs rxjs valibot' },
  inspector: { imports: 'inspection+ index.ts utils', packages: '@jridgewell/sourcemap-codec elkjs rxjs' },
  hot: { imports: 'browser+ ink', packages: 'rxjs vite' },
  vite: { imports: 'formats+ hot', packages: 'estree-walker inkjs magic-string node: vite' },
};

/** These import the package by its name, as its users do, and nothing from `src`. */
export const USERS: readonly string[] = ['stories', 'bench'];

/** Folders whose files may import each other in a circle. */
export const MAY_CIRCLE: readonly string[] = [
  // An instance's type names the game's, and the game's names the instance's.
  'api',
  ...['ink', 'inspector'], // TEMPORARY: delete this line once these have no circles.
];
