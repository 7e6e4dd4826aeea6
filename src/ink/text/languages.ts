import { BehaviorSubject, type Observable } from 'rxjs';
import { TickstageError } from '../../index.js';
import { checkKeys, getOrMake } from '../../utils/index.js';
import { Catalog } from './catalog.js';
import { CONTEXTS } from './pieces.js';

/** What importing a `.po` file gives. */
export interface Translation {
  /** A language tag, such as `fr` or `pt-BR`. */
  readonly language: string;
  /** What to call it in a menu, if not by the language's own name. */
  readonly name?: string;
  /** `text` is empty where there is no translation yet. */
  readonly messages: readonly (readonly [context: string, source: string, text: string])[];
}

/** Options of `createLanguages`. */
export interface LanguagesOptions {
  /** The language that the script is written in, such as `'en'`. */
  original: string;
  /** Several of one language are merged. */
  translations?: readonly Translation[];
  /** Such as `navigator.languages`. The first that there is becomes `current`, or else the original does. */
  preferred?: readonly string[];
}

/** The languages of a game's stories, and the one that the player reads. It is no part of the world. */
export interface Languages {
  /** The original first. Each has its name in that language. */
  readonly list: readonly { readonly code: string; readonly name: string }[];
  /** A `code` of the list. Setting it changes what is shown at once. */
  current: string;
  /** Emits `current` now, and at each change. */
  readonly current$: Observable<string>;
  /** A line tagged `# term`, or a speaker's name, in the current language. Any other text comes back as it is. */
  term(text: string): string;
}

const catalogs = new WeakMap<Languages, ReadonlyMap<string, Catalog>>();

function canonical(code: string, what: string): string {
  try {
    return new Intl.Locale(code).toString();
  } catch (cause) {
    throw new TickstageError(`${what} must be a language tag such as "en" or "pt-BR", but is "${code}".`, { cause });
  }
}

function ownName(code: string): string {
  const name = new Intl.DisplayNames(code, { type: 'language' }).of(code) ?? code;
  return name.replace(/^./u, (first) => first.toLocaleUpperCase(code));
}

/** The script that a language is likely written in. Browsers also report codes that are no tags. */
function scriptOf(code: string): string | undefined {
  try {
    return new Intl.Locale(code).maximize().script;
  } catch {
    return undefined;
  }
}

/** `fr-CA` gets `fr-CA` if there is one, then `fr`, then any other French. The same script comes first, as for `zh-HK`. */
function nearest(wanted: string, codes: readonly string[]): string | undefined {
  const whole = wanted.toLowerCase();
  const [base] = whole.split('-');
  const related = [...codes.filter((code) => code === base), ...codes.filter((code) => code.startsWith(`${base}-`))];
  return (
    related.find((code) => code.toLowerCase() === whole) ??
    related.find((code) => scriptOf(code) === scriptOf(wanted)) ??
    related[0]
  );
}

/** Makes the player's setting of language, for `mountDialogue` and `storyText`. */
export function createLanguages(options: LanguagesOptions): Languages {
  checkKeys(options, ['original', 'translations', 'preferred'], 'createLanguages');
  const { translations = [], preferred = [] } = options;
  const original = canonical(options.original, 'The original of createLanguages');
  const names = new Map([[original, ownName(original)]]);
  const byCode = new Map<string, Catalog>();
  for (const translation of translations) {
    if (!Array.isArray(translation?.messages))
      throw new TickstageError(
        'Each translation of createLanguages must be a .po file, imported with the Vite plugin.',
      );
    const code = canonical(translation.language, 'The language of a translation');
    const catalog = getOrMake(byCode, code, () => new Catalog(code));
    for (const [context, source, text] of translation.messages) catalog.add(context, source, text);
    names.set(code, translation.name ?? names.get(code) ?? ownName(code));
  }
  const codes = [...names.keys()];
  const current = new BehaviorSubject(preferred.flatMap((wanted) => nearest(wanted, codes) ?? [])[0] ?? original);
  const languages: Languages = {
    list: [...names].map(([code, name]) => ({ code, name })),
    get current() {
      return current.value;
    },
    set current(code) {
      if (!names.has(code)) throw new TickstageError(`There is no language "${code}", only ${codes.join(', ')}.`);
      if (code !== current.value) current.next(code);
    },
    current$: current.asObservable(),
    term: (text) => byCode.get(current.value)?.word(String(text), CONTEXTS.term, CONTEXTS.speaker) ?? text,
  };
  catalogs.set(languages, byCode);
  return languages;
}

export function checkLanguages(languages: Languages | undefined, user: string): void {
  if (languages !== undefined && !catalogs.has(languages))
    throw new TickstageError(`The languages of ${user} must be the result of createLanguages.`);
}

/** Undefined while the player reads the original. */
export function currentCatalog(languages: Languages | undefined): Catalog | undefined {
  return languages && catalogs.get(languages)?.get(languages.current);
}
