import * as v from 'valibot';
import type { Fields } from '../../index.js';
import { isPlainObject } from '../../utils/index.js';
import { check, listOf, parseJson, Text } from '../checking.js';
import { MAX_CLASS_MEMBERS, MAX_NESTING_LEVELS } from '../limits.js';
import type { Source } from '../source.js';
import { ClassValue, override, Properties, Property, Reference } from './properties.js';
import { xmlAsJson } from './xml.js';

const Member = v.looseObject({ name: Text, type: v.optional(Text), propertyType: v.optional(Text) });
const Project = v.object({
  propertyTypes: listOf(
    v.object({
      name: Text,
      type: v.optional(Text),
      members: listOf(Member),
      useAs: v.optional(v.array(Text, 'a list')),
    }),
  ),
  objectTypesFile: v.optional(Text),
});
/** Where Tiled kept the classes of objects and tiles until version 1.9. */
const ObjectTypes = v.array(v.object({ name: Text, properties: listOf(Member) }), 'a list');

type Member = v.InferOutput<typeof Member>;
type Use = 'property' | 'map' | 'layer' | 'object' | 'tile';

interface CustomClass {
  readonly name: string;
  readonly members: ReadonlyMap<string, Member>;
  readonly defaults: Fields;
  /** Without it, the class is for every use. */
  readonly useAs: readonly string[] | undefined;
}

function classOf(file: Source, name: string, members: Member[], useAs: string[] | undefined): CustomClass {
  const defaults = check(file, Properties, members, `class "${name}"`);
  return { name, members: new Map(members.map((member) => [member.name, member])), defaults, useAs };
}

/** The classes of a Tiled project. A map holds only the values that differ from their defaults. */
export class CustomTypes {
  private readonly classes: Map<string | undefined, CustomClass[]>;
  private membersMade = 0;

  private constructor(
    private readonly map: Source,
    classes: readonly CustomClass[],
  ) {
    this.classes = new Map(classes.map(({ name }) => [name, []]));
    for (const each of classes) this.classes.get(each.name)?.push(each);
  }

  static async read(map: Source, project: Source | undefined): Promise<CustomTypes> {
    if (!project) return new CustomTypes(map, []);
    const { propertyTypes, objectTypesFile } = check(project, Project, parseJson(project, await project.text()));
    const classes = propertyTypes.flatMap(({ name, type, members, useAs }) =>
      type === 'class' ? classOf(project, name, members, useAs) : [],
    );
    if (!objectTypesFile) return new CustomTypes(map, classes);
    const file = project.sibling(objectTypesFile);
    const text = await file.text();
    const data = text.trimStart().startsWith('<') ? xmlAsJson(file, text, 'objecttypes') : parseJson(file, text);
    const old = check(file, ObjectTypes, data).map(({ name, properties }) =>
      classOf(file, name, properties, ['object', 'tile']),
    );
    return new CustomTypes(map, [...classes, ...old]);
  }

  /** The properties of something of that class, over the class's defaults. */
  withDefaults(name: string | undefined, use: Use, own: Fields): Fields {
    const found = this.find(name, use);
    if (!found) return own;
    this.count(found, `class "${name}"`);
    return override(found.defaults, own);
  }

  /** Plain data, with each class filled in, and each pointer at an object become what `nameOf` gives for its id. */
  resolve(properties: Fields, place: string, nameOf: (id: number) => string | null): Fields {
    const each = (fields: Fields, convert: (value: unknown, name: string) => unknown): Fields =>
      Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, convert(value, name)]));
    const resolve = (value: unknown, at: string, depth: number): unknown => {
      if (value instanceof Reference) return nameOf(value.id);
      if (Array.isArray(value)) return value.map((item) => resolve(item, at, depth + 1));
      if (!(value instanceof ClassValue)) return value;
      if (depth > MAX_NESTING_LEVELS) {
        this.map.fail(at, `class "${value.type}" holds itself, or nests deeper than ${MAX_NESTING_LEVELS} levels`);
      }
      const found = this.find(value.type, 'property');
      if (found) this.count(found, at);
      const own = each(value.members, (member, name) =>
        this.typed(member, found?.members.get(name), `${at}, member "${name}"`),
      );
      return each(override(found?.defaults, own), (member) => resolve(member, at, depth + 1));
    };
    return each(properties, (value, name) => resolve(value, `${place}${place && ', '}property "${name}"`, 0));
  }

  /** A member has the type that its class declares. Without the class, only the items of lists tell theirs. */
  private typed(value: unknown, declared: Member | undefined, place: string): unknown {
    const isList = Array.isArray(value) && value.every((item) => isPlainObject(item) && 'value' in item);
    const type = isPlainObject(value) ? 'class' : isList ? 'list' : undefined;
    return check(this.map, Property, { type, ...declared, value }, place).value;
  }

  private find(name: string | undefined, use: Use): CustomClass | undefined {
    return this.classes.get(name)?.find(({ useAs }) => useAs?.includes(use) ?? true);
  }

  /** Classes within classes multiply, so that a small project could fill the memory. */
  private count({ members }: CustomClass, place: string): void {
    this.membersMade += members.size;
    if (this.membersMade <= MAX_CLASS_MEMBERS) return;
    this.map.fail(place, `the map's classes pass the limit of ${MAX_CLASS_MEMBERS} members`);
  }
}
