import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { checkNesting, TOO_DEEP } from './checking.js';
import type { Source } from './source.js';

export function parseXmlRoot(source: Source, text: string): XmlElement {
  let root: XmlElement;
  try {
    root = parseXml(text).root as XmlElement;
  } catch (cause) {
    if (!(cause instanceof XmlError)) source.fail('', TOO_DEEP, cause);
    const place = `line ${cause.line}, column ${cause.column}`;
    // No field holds the problem alone: the message goes on with the place and an excerpt.
    const [problem] = cause.message.split(` (${place})\n`);
    source.fail(place, `it is not valid XML: ${problem}`, cause);
  }
  checkNesting(source, root, ({ children }) => children.filter((node) => node instanceof XmlElement));
  return root;
}
