import * as v from 'valibot';
import type { Fields } from '../../index.js';
import { isPlainObject } from '../../utils/index.js';
import { Count, Integer, listOf, Real, Text } from '../checking.js';
import { withSlashes } from '../source.js';

/** `#RRGGBB` or `#AARRGGBB`, without the `#` in the case of an image's clear colour. Empty means unset. */
export const Colour = v.optional(
  v.pipe(
    Text,
    v.regex(/^(#?([\da-f]{2}){3,4})?$/i, 'a colour such as "#rrggbb" or "#aarrggbb"'),
    v.transform((text) => {
      const digits = text.replace('#', '');
      const value = Number.parseInt(digits.padStart(8, 'f'), 16);
      return digits ? { rgb: value & 0xffffff, alpha: (value >>> 24) / 255 } : undefined;
    }),
  ),
);

/** Tiled draws a layer untinted if the colour lacks its `#`. */
export const Tint = v.optional(
  v.pipe(
    Text,
    v.transform((text): string | undefined => (text.startsWith('#') ? text : undefined)),
    Colour,
  ),
);

/** The value of a property that points at an object, until all the objects have their names. */
export class Reference {
  constructor(readonly id: number) {}
}

/** The value of a property whose type is a class: the members that were set, as JSON has them, without their types. */
export class ClassValue {
  constructor(
    readonly type: string | undefined,
    readonly members: Fields,
  ) {}
}

const Truth = v.pipe(
  v.custom((value) => ['true', 'false'].includes(String(value)), 'true or false'),
  v.transform((value) => String(value) === 'true'),
);

function valueOfType({ type, propertytype, propertyType }: Fields): v.GenericSchema {
  const converted = <Input>(schema: v.GenericSchema<unknown, Input>, convert: (value: Input) => unknown) =>
    v.pipe(schema, v.transform(convert));
  switch (type) {
    case 'int':
      return Integer;
    case 'float':
      return Real;
    case 'bool':
      return Truth;
    case 'color':
      return converted(Colour, (colour) => colour?.rgb ?? null);
    case 'file':
      return converted(Text, withSlashes);
    case 'object':
      return converted(Count, (id) => new Reference(id));
    case 'list':
      return converted(listOf(Property), (items) => items.map(({ value }) => value));
    case 'class':
      // A map and a project spell the field differently.
      return converted(
        v.nullish(v.custom<Fields>(isPlainObject, 'an object'), {}),
        (members) => new ClassValue(propertytype ?? propertyType, members),
      );
    default:
      return v.unknown();
  }
}

export const Property: v.GenericSchema<unknown, { name: string; value: unknown }> = v.lazy((input) =>
  v.object({ name: v.optional(Text, ''), value: valueOfType(Object(input)) }),
);

export const Properties = v.pipe(
  listOf(Property),
  v.transform((list): Fields => Object.fromEntries(list.map(({ name, value }) => [name, value]))),
);

function overrideValue(base: unknown, own: unknown): unknown {
  if (isPlainObject(base) && isPlainObject(own)) return override(base, own);
  const sameClass = base instanceof ClassValue && own instanceof ClassValue && base.type === own.type;
  return sameClass ? new ClassValue(own.type, override(base.members, own.members)) : own;
}

/** Properties over those that they inherit. Classes merge member by member. */
export function override(inherited: Fields | undefined, own: Fields): Fields {
  const merged = Object.entries(own).map(([name, value]) => [name, overrideValue(inherited?.[name], value)]);
  return { ...inherited, ...Object.fromEntries(merged) };
}
