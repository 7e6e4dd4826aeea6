import { XmlElement } from '@rgrove/parse-xml';
import { ByteReader } from '../byte-reader.js';
import { MAX_FONT_GLYPHS, MAX_KERNING_PAIRS, MAX_PAGES } from '../limits.js';
import type { Source } from '../source.js';
import { parseXmlRoot } from '../xml.js';

// Reads the three forms of AngelCode's format into one shape. The schema checks the values.

type Attributes = Readonly<Record<string, unknown>>;

const LIMITS = { page: MAX_PAGES, char: MAX_FONT_GLYPHS, kerning: MAX_KERNING_PAIRS };
const BINARY_MAGIC = 'BMF';
const BINARY_VERSION = 3;
const Block = { info: 1, common: 2, pages: 3, chars: 4, kernings: 5 };
/** The format's page counts this field's bits from one end, and writers from either. */
const UNICODE_BITS = 0x42;

/** Some tools write what they do not know as `unicode=""`. */
function withoutBlanks(attributes: Attributes): Attributes {
  return Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== ''));
}

class Tags {
  readonly font: Record<string, unknown> = {};
  private readonly lists: Record<keyof typeof LIMITS, Attributes[]> = { page: [], char: [], kerning: [] };

  constructor(private readonly source: Source) {
    Object.assign(this.font, { pages: this.lists.page, chars: this.lists.char, kernings: this.lists.kerning });
  }

  add(tag: string, attributes: Attributes): void {
    if (tag === 'info' || tag === 'common' || tag === 'distanceField') this.font[tag] = withoutBlanks(attributes);
    else if (tag === 'chars') this.font.count = attributes.count;
    else if (
      (tag === 'page' || tag === 'char' || tag === 'kerning') &&
      this.lists[tag].push(attributes) > LIMITS[tag]
    ) {
      this.source.fail('', `it passes the limit of ${LIMITS[tag]} ${tag}s`);
    }
  }
}

function readText(tags: Tags, text: string): void {
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    const attributes: Record<string, string> = Object.create(null);
    // Nothing is escaped, so a value ends only at a quote that a space follows: some tools write `letter="""`.
    for (const [, key, quoted, plain] of line.matchAll(/(?<=\s)(\w+)=(?:"(.{0,1000}?)"(?=\s|$)|(\S*))/g)) {
      attributes[key] = quoted ?? plain;
    }
    tags.add(/\w+/.exec(line)?.[0] ?? '', attributes);
  }
}

function readXml(tags: Tags, parent: XmlElement): void {
  for (const element of parent.children) {
    if (!(element instanceof XmlElement)) continue;
    tags.add(element.name, element.attributes);
    readXml(tags, element);
  }
}

function readBlock(tags: Tags, type: number, block: ByteReader): void {
  if (type === Block.info) {
    tags.add('info', { size: block.i16(), unicode: block.u8() & UNICODE_BITS, charset: String(block.u8()) });
  } else if (type === Block.common) {
    const [lineHeight, , scaleW, scaleH] = [block.u16(), block.u16(), block.u16(), block.u16(), block.u16()];
    tags.add('common', { lineHeight, scaleW, scaleH, packed: block.u8() });
  } else if (type === Block.pages) {
    for (let id = 0; block.left > 0; id++) {
      const length = block.peekRest().indexOf(0);
      if (length < 0) block.fail("a page's name has no end");
      tags.add('page', { id, file: new TextDecoder().decode(block.take(length)) });
      block.skip(1);
    }
  } else if (type === Block.chars) {
    while (block.left > 0) {
      const [id, x, y, width, height] = [block.i32(), block.u16(), block.u16(), block.u16(), block.u16()];
      const [xoffset, yoffset, xadvance, page, chnl] = [block.i16(), block.i16(), block.i16(), block.u8(), block.u8()];
      tags.add('char', { id, x, y, width, height, xoffset, yoffset, xadvance, page, chnl });
    }
  } else if (type === Block.kernings) {
    while (block.left > 0) tags.add('kerning', { first: block.i32(), second: block.i32(), amount: block.i16() });
  } else {
    block.fail(`it is damaged: there is no block of type ${type}`);
  }
}

function readBinary(tags: Tags, file: ByteReader): void {
  file.skip(BINARY_MAGIC.length);
  const version = file.u8();
  if (version !== BINARY_VERSION) file.fail(`it is of version ${version}, not ${BINARY_VERSION}. Save it as text`);
  while (file.left > 0) {
    const type = file.u8();
    readBlock(tags, type, file.part(file.u32(), `block "${Object.keys(Block)[type - 1] ?? type}"`));
  }
}

export function parseBmFont(source: Source, bytes: Uint8Array): unknown {
  if (bytes.length === 0) source.fail('', 'it is empty');
  const tags = new Tags(source);
  if (String.fromCharCode(...bytes.subarray(0, BINARY_MAGIC.length)) === BINARY_MAGIC) {
    readBinary(tags, new ByteReader(source, bytes));
  } else {
    const text = new TextDecoder().decode(bytes).trimStart();
    if (text.startsWith('<')) readXml(tags, parseXmlRoot(source, text));
    else readText(tags, text);
  }
  if (!tags.font.common)
    source.fail('', 'it has no "common" tag, so it is no BMFont file in binary, or in UTF-8 text or XML');
  return tags.font;
}
