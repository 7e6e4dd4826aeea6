import { readFileSync } from 'node:fs';
import { type Declaration, Declarations, type Documented } from './declarations.js';

/** One of the package's entries: what users import, and its declaration file. */
export interface Entry {
  readonly specifier: string;
  readonly file: string;
}

/** A heading of the reference. */
interface Topic {
  readonly overloads: Declaration[];
  readonly page: string;
  readonly group: string;
  anchor?: string;
}

const NOTICE = '<!-- Generated from the doc comments by `npm run docs`. -->';
const [VALUES, TYPES, SUPPORT] = ['Functions and values', 'Types', 'Types that are not exported'];

const isInternal = ({ doc }: Documented): boolean => doc.includes('@internal');
const pageOf = ({ specifier }: Entry): string => `${specifier.split('/').at(-1)}.md`;
const fenced = (code: string): string =>
  `\`\`\`ts\n${code.replace(/^( {4})+/gm, (indent) => indent.slice(indent.length / 2))}\n\`\`\``;
const cell = (text: string): string => text.replace(/\s+/g, ' ').replaceAll('|', '\\|');

function table(members: readonly Documented[]): string {
  const rows = members.map(({ code, doc }) => {
    const signature = cell(code.replace(/\/\*\*.*?\*\//gs, '')).replaceAll('; }', ' }');
    return `| ${signature.includes('`') ? `\`\` ${signature} \`\`` : `\`${signature}\``} | ${cell(doc)} |`;
  });
  return rows.length > 0 ? ['| Member | |', '|---|---|', ...rows].join('\n') : '';
}

/** The reference, by file name. Throws if an export has no doc comment. */
export function referencePages(entries: readonly Entry[]): Record<string, string> {
  const declarations = new Declarations();
  const topics = new Map<Declaration, Topic>();
  const undocumented: string[] = [];
  const mentioned = ({ overloads }: Topic): Declaration[][] =>
    overloads
      .filter((each) => !isInternal(each))
      .flatMap(({ file, mentions }) => mentions.map((name) => declarations.find(file, name)))
      .filter((found) => found.length > 0);

  for (const entry of entries) {
    for (const name of declarations.exportsOf(entry.file)) {
      const overloads = declarations.find(entry.file, name);
      const [first] = overloads;
      if (!first?.doc) undocumented.push(`${name} of ${entry.specifier}`);
      else
        topics.set(
          first,
          topics.get(first) ?? { overloads, page: pageOf(entry), group: first.isType ? TYPES : VALUES },
        );
    }
  }
  if (undocumented.length > 0) throw new Error(`These exports have no doc comment: ${undocumented.join(', ')}.`);
  // A map's loop also visits what is added during it, so this finds all that the exports lead to.
  for (const topic of topics.values()) {
    for (const overloads of mentioned(topic)) {
      if (!topics.has(overloads[0])) topics.set(overloads[0], { overloads, page: topic.page, group: SUPPORT });
    }
  }

  const nameOf = (topic: Topic): string => topic.overloads[0].name;
  const sorted = [...topics.values()].sort((a, b) => nameOf(a).localeCompare(nameOf(b), 'en'));
  const ordered = [VALUES, TYPES, SUPPORT].flatMap((group) => sorted.filter((topic) => topic.group === group));
  // As GitHub numbers the headings that differ only in case.
  for (const topic of ordered) {
    const slug = nameOf(topic).toLowerCase();
    const twins = ordered.filter((other) => other.page === topic.page && nameOf(other).toLowerCase() === slug);
    topic.anchor = twins[0] === topic ? slug : `${slug}-${twins.indexOf(topic)}`;
  }
  const links = (list: Topic[], from: string): string =>
    list.map((to) => `[${nameOf(to)}](${to.page === from ? '' : to.page}#${to.anchor})`).join(', ');

  const section = (topic: Topic): string[] => {
    const [first] = topic.overloads;
    if (isInternal(first))
      return [`### ${first.name}`, first.doc.replace('@internal', 'Not for games, and it may change.')];
    const others = new Set(mentioned(topic).flatMap(([other]) => topics.get(other) ?? []));
    others.delete(topic);
    return [
      `### ${nameOf(topic)}`,
      ...topic.overloads.flatMap(({ doc, code, members }) => [doc, fenced(code), table(members)]),
      others.size > 0 ? `See ${links([...others], topic.page)}.` : '',
    ];
  };
  const file = (blocks: string[]): string => `${[NOTICE, ...blocks].filter(Boolean).join('\n\n')}\n`;
  const pages: Record<string, string> = {};
  const index = ['# API reference'];
  for (const entry of entries) {
    const page = pageOf(entry);
    const groups = [VALUES, TYPES, SUPPORT]
      .map((group) => ({ group, own: ordered.filter((topic) => topic.page === page && topic.group === group) }))
      .filter(({ own }) => own.length > 0);
    const contents = (from: string): string[] =>
      groups.filter(({ group }) => group !== SUPPORT).map(({ group, own }) => `**${group}:** ${links(own, from)}`);
    const body = groups.flatMap(({ group, own }) => [`## ${group}`, ...own.flatMap(section)]);
    // An entry without exports declares the types of other files, and reads best as it is.
    if (body.length === 0)
      body.push(`\`\`\`ts\n${readFileSync(entry.file, 'utf8').replace(/^.*biome-ignore.*\n/gm, '')}\`\`\``);
    pages[page] = file([`# \`${entry.specifier}\``, ...contents(page), ...body]);
    index.push(`## [\`${entry.specifier}\`](${page})`, ...contents('README.md'));
  }
  return { ...pages, 'README.md': file(index) };
}
