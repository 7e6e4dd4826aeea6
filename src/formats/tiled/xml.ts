import { XmlElement } from '@rgrove/parse-xml';
import type { Source } from '../source.js';
import { parseXmlRoot } from '../xml.js';

// Puts Tiled's XML into the shape of its JSON. Numbers stay text: the schema reads and checks them.

type Json = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

function children(parent: XmlElement | undefined, name?: string): XmlElement[] {
  return (parent?.children ?? []).filter(
    (node): node is XmlElement => node instanceof XmlElement && (name === undefined || node.name === name),
  );
}

function child(parent: XmlElement, name: string): XmlElement | undefined {
  return children(parent, name)[0];
}

/** `{ [name]: … }` if there is such a child, for an absent field must not hide a template's. */
function part(parent: XmlElement, name: string, convert: (element: XmlElement) => unknown): Json {
  const element = child(parent, name);
  return element ? { [name]: convert(element) } : {};
}

/** JSON gives the members of a class as bare values, without their types. */
function member(element: XmlElement): unknown {
  const { type, value } = property(element);
  if (type === 'bool') return value === 'true';
  return ['int', 'float', 'object'].includes(String(type)) && Number.isFinite(Number(value)) ? Number(value) : value;
}

function property(element: XmlElement): Json {
  const { name, type, propertytype, value = element.text } = element.attributes;
  if (type === 'list') return { name, type, value: children(element, 'item').map(property) };
  if (type !== 'class') return { name, type, value };
  const members = children(child(element, 'properties'), 'property');
  return {
    name,
    type,
    propertytype,
    value: Object.fromEntries(members.map((each) => [each.attributes.name, member(each)])),
  };
}

/** An image that is kept in the file becomes a data URL. */
function embedded(image: XmlElement | undefined): string | undefined {
  const data = image && child(image, 'data');
  if (data?.attributes.encoding !== 'base64') return undefined;
  return `data:image/${image?.attributes.format ?? 'png'};base64,${data.text.replace(/\s/g, '')}`;
}

function common(element: XmlElement): Json {
  const image = child(element, 'image')?.attributes;
  return {
    ...element.attributes,
    properties: children(child(element, 'properties'), 'property').map(property),
    ...(image && {
      image: image.source || embedded(child(element, 'image')),
      imagewidth: image.width,
      imageheight: image.height,
    }),
    transparentcolor: image?.trans,
  };
}

function points({ attributes: { points = '' } }: XmlElement): Json[] {
  return (points.match(/\S+/g) ?? []).map((pair) => pair.split(',')).map(([x, y]) => ({ x, y }));
}

function object(element: XmlElement): Json {
  return Object.assign(
    common(element),
    ...['point', 'ellipse', 'capsule'].map((shape) => part(element, shape, () => true)),
    ...['polygon', 'polyline'].map((shape) => part(element, shape, points)),
    part(element, 'text', ({ text }) => ({ text })),
  );
}

function tileset(element: XmlElement): Json {
  const tiles = children(element, 'tile').map((tile) => ({
    ...common(tile),
    ...part(tile, 'objectgroup', layer),
    animation: children(child(tile, 'animation'), 'frame').map(({ attributes }) => attributes),
  }));
  return { ...common(element), ...part(element, 'tileoffset', ({ attributes }) => attributes), tiles };
}

function tileData(data: XmlElement): Json {
  const { encoding, compression } = data.attributes;
  const cells = (holder: XmlElement): unknown =>
    encoding ? holder.text : children(holder, 'tile').map(({ attributes }) => attributes.gid ?? 0);
  const chunks = children(data, 'chunk').map((chunk) => ({ ...chunk.attributes, data: cells(chunk) }));
  return { encoding, compression, chunks, data: chunks.length > 0 ? undefined : cells(data) };
}

function layer(element: XmlElement): Json {
  const data = child(element, 'data');
  return {
    ...common(element),
    ...(data && tileData(data)),
    type: LAYER_TYPES.get(element.name),
    objects: children(element, 'object').map(object),
    layers: layers(element),
  };
}

function layers(parent: XmlElement): Json[] {
  return children(parent)
    .filter(({ name }) => LAYER_TYPES.has(name))
    .map(layer);
}

function objectTypeMember(element: XmlElement): Json {
  const { name, type, propertytype: propertyType, default: given } = element.attributes;
  const unset = type === 'bool' ? false : ['int', 'float', 'object'].includes(type) ? 0 : '';
  return { name, type, propertyType, value: type === 'class' ? property(element).value : given || unset };
}

const READERS = {
  map: (map: XmlElement) => ({ ...common(map), tilesets: children(map, 'tileset').map(tileset), layers: layers(map) }),
  template: (root: XmlElement) => ({ ...part(root, 'tileset', tileset), ...part(root, 'object', object) }),
  tileset,
  objecttypes: (root: XmlElement) =>
    children(root, 'objecttype').map((type) => ({
      name: type.attributes.name,
      properties: children(type, 'property').map(objectTypeMember),
    })),
};
export type FileKind = keyof typeof READERS;

export function xmlAsJson(source: Source, text: string, kind: FileKind): unknown {
  const root = parseXmlRoot(source, text);
  if (root.name !== kind) source.fail('', `it holds <${root.name}>, not a Tiled <${kind}>`);
  return READERS[kind](root);
}
