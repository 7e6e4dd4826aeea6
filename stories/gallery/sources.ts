const loaders = import.meta.glob<string>(['../**/*.{ts,tsx,css,ink}', '!../gallery/**'], {
  query: '?raw',
  import: 'default',
});

export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

/** A story's own files, its index first, and then the shared ones that they import. */
export async function sourcesOf(id: string): Promise<SourceFile[]> {
  const isIndex = (path: string): number => Number(path.includes('/index.'));
  const load = async (path: string): Promise<SourceFile> => ({
    name: path.slice('../'.length).replace(`${id}/`, ''),
    text: await loaders[path](),
  });
  const paths = Object.keys(loaders);
  const ownPaths = paths.filter((path) => path.startsWith(`../${id}.`) || path.startsWith(`../${id}/`));
  const own = await Promise.all(ownPaths.sort((a, b) => isIndex(b) - isIndex(a)).map(load));
  const sharedPaths = paths.filter(
    (path) =>
      path.startsWith('../shared/') && own.some(({ text }) => text.includes(path.slice(2).replace(/\.tsx?$/, '.js'))),
  );
  return [...own, ...(await Promise.all(sharedPaths.map(load)))];
}
