import type { OptionsModule } from './options-module.js';

/**
 * Why only a new run of the module can take an edit, or nothing if the running game can. `first` is the version that
 * the page ran, and `latest` the last one that the game took.
 */
export function whyRunAgain(first: OptionsModule, latest: OptionsModule, next: OptionsModule): string | undefined {
  const { file } = first;
  if (!next.page) return `${file} no longer calls createGame`;
  const [before, now] = [first.page.statements, next.page.statements];
  for (let at = 0; at < Math.max(before.length, now.length); at++) {
    if (before[at]?.hash === now[at]?.hash) continue;
    const { excerpt } = (now.length < before.length ? before : now)[at];
    return `${file} was edited in code that runs only once, at \`${excerpt}\``;
  }
  const usedByOptions = new Set([...latest.page.usedByOptions, ...next.page.usedByOptions]);
  const edited = first.page.usedByPage.find(
    (name) => !usedByOptions.has(name) && latest.page.declarations[name] !== next.page.declarations[name],
  );
  return edited && `\`${edited}\` was edited in ${file}, and only code that runs once uses it`;
}

/** New or edited declarations that call unknown code and that nothing uses. They do not run until something does. */
export function skippedCalls({ page: before }: OptionsModule, { page: now }: OptionsModule): string[] {
  return now.unusedCalls.filter((name) => before.declarations[name] !== now.declarations[name]);
}

/** Exports that other modules cannot import, because the page has the module as it first ran. */
export function addedExports(first: OptionsModule, latest: OptionsModule): string[] {
  return latest.page.exports.filter((name) => !first.page.exports.includes(name));
}
