import { existsSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';
import type { ResolvedConfig, Rollup } from 'vite';
import { type SpriteDefinition, TickstageError } from '../index.js';

const PAINTED = 'data:image/png;base64,';

/** The sprites, and those of their frames, whose `image` is a local file or a picture that a loader has painted. */
export function imageHolders(file: string, sprites: readonly SpriteDefinition[]): { readonly image: string }[] {
  const holders = [...new Set(sprites)]
    .flatMap((sprite) => [sprite, ...(typeof sprite.frames === 'object' ? sprite.frames : [])])
    .filter((holder): holder is typeof holder & { image: string } => holder.image !== undefined)
    .filter(({ image }) => isAbsolute(image) || image.startsWith(PAINTED));
  const lost = [...new Set(holders.map(({ image }) => image))].find((image) => isAbsolute(image) && !existsSync(image));
  if (lost) throw new TickstageError(`${file}: its image ${lost} does not exist.`);
  return holders;
}

/**
 * The statement that gives an image's URL a name. A painted one is an asset like any other in a build. Under the dev
 * server it stays a data URL, which changes with the picture, so hot reload fetches it.
 */
export function imageStatement(
  name: string,
  image: string,
  file: string,
  { command, build }: ResolvedConfig,
  context: Pick<Rollup.PluginContext, 'emitFile'>,
): string {
  if (!image.startsWith(PAINTED)) return `import ${name} from ${JSON.stringify(`${image}?url`)};`;
  const inline = `const ${name} = "${image}";`;
  if (command === 'serve' || build.lib) return inline;
  const source = Buffer.from(image.slice(PAINTED.length), 'base64');
  const limit = build.assetsInlineLimit;
  if (typeof limit === 'function' ? limit(file, source) : source.length < limit) return inline;
  const reference = context.emitFile({ type: 'asset', name: basename(file).replace(/\.\w+$/, '.png'), source });
  return `const ${name} = import.meta.ROLLUP_FILE_URL_${reference};`;
}
