// JSON Schema as shapes. Each schema is worked out once for each depth, so circles and fans of references stay cheap.
import { snakeCase } from '../names';
import type { Shape } from '../model';
import { briefOf, follow, isNode, listOf, nodeOf, textOf, type Node } from './document';

export interface Described {
  readonly shape: Shape;
  /** Why a part of it is not known. */
  readonly fault?: string;
}

/** A schema with its references, `allOf` and `oneOf` worked in. */
interface Flat {
  readonly facts: Node;
  readonly properties: ReadonlyMap<string, unknown>;
  readonly required: ReadonlySet<unknown>;
  readonly fault?: string;
}

const DEPTH = 6;
const NESTING = 40;
/** Of one shape as a tree, which is how it is walked later. */
const SHAPE_NODES = 2_500;
/** For a whole specification. */
const STEPS = 3_000_000;
const FACTS = [
  'type',
  'format',
  'items',
  'enum',
  'const',
  'default',
  'minimum',
  'maximum',
  'maxLength',
  'readOnly',
  'description',
  'contentMediaType',
];
const TYPES = ['string', 'integer', 'number', 'boolean', 'array', 'object'] as const;
const EMPTY: Flat = { facts: {}, properties: new Map(), required: new Set() };

function joined(parts: readonly Flat[]): Flat {
  return {
    facts: Object.fromEntries(parts.flatMap(({ facts }) => Object.entries(facts))),
    properties: new Map(parts.flatMap(({ properties }) => [...properties])),
    required: new Set(parts.flatMap(({ required }) => [...required])),
    fault: parts.find(({ fault }) => fault)?.fault,
  };
}

/** Takes what any of them takes, and requires what all require. */
function either(all: readonly Flat[]): Flat {
  const ways = all.filter(({ facts }) => facts['type'] !== 'null');
  const { facts, properties, required, fault } = joined(ways.toReversed());
  const choices = ways.map((way) => listOf(way.facts['enum'] ?? ('const' in way.facts && [way.facts['const']])));
  const rivals = (name: string): unknown[] => ways.flatMap((way) => way.properties.get(name) ?? []);
  return {
    facts: { ...facts, const: undefined, enum: choices.every(({ length }) => length) ? choices.flat() : undefined },
    properties: new Map(
      [...properties].map(([name, schema]) => [name, rivals(name).length > 1 ? { oneOf: rivals(name) } : schema]),
    ),
    required: new Set([...required].filter((name) => ways.every((way) => way.required.has(name)))),
    fault,
  };
}

function typeOf({ facts, properties }: Flat): Shape['type'] {
  const named = [facts['type']].flat();
  const known = TYPES.find((type) => named.includes(type));
  return known ?? (properties.size ? 'object' : facts['items'] ? 'array' : named.includes('file') ? 'string' : 'null');
}

function formatOf({ type, format, maxLength, contentMediaType }: Node): Shape['format'] {
  const said = snakeCase(textOf(format) ?? '');
  if (type === 'file' || said === 'binary' || contentMediaType === 'application/octet-stream') return 'file';
  if (said === 'uuid') return 'id';
  if (said.startsWith('date')) return 'date';
  if (/^[ui]r[il]/.test(said)) return 'url';
  return typeof maxLength === 'number' && maxLength > 1_000 ? 'long' : undefined;
}

function plainShape(flat: Flat): Shape {
  const { facts } = flat;
  const values = listOf(facts['enum'] ?? [facts['const']]).flatMap((value) => textOf(value) ?? []);
  const numberOf = (...values: unknown[]): number | undefined => values.find((value) => typeof value === 'number');
  return {
    type: typeOf(flat),
    format: formatOf(facts),
    description: briefOf(facts['description']),
    options: values.length ? [...new Set(values)] : undefined,
    readOnly: facts['readOnly'] === true,
    initial: numberOf(facts['default'], facts['minimum']),
    most: numberOf(facts['maximum']),
  };
}

export class Schemas {
  private readonly flats = new Map<Node, Flat>();
  private readonly shapes = new Map<Flat, (Described & { readonly size: number })[]>();
  private steps = 0;

  constructor(private readonly root: Node) {}

  /** As deep as its size allows. */
  describe(schema: unknown): Described {
    for (let depth = DEPTH; depth > 0; depth--) {
      const described = this.shapeOf(schema, depth);
      if (this.steps > STEPS) break;
      if (described.size <= SHAPE_NODES) return described;
    }
    return { shape: { type: 'null' }, fault: 'has a schema that is too large' };
  }

  private flatten(schema: unknown, nesting = 0): Flat {
    if (!isNode(schema) || this.steps > STEPS) return EMPTY;
    const known = this.flats.get(schema);
    if (known) return known;
    if (nesting > NESTING) return { ...EMPTY, fault: 'has a schema that is nested too deeply' };
    // A subtype that its own base lists, as with a discriminator, meets this.
    this.flats.set(schema, EMPTY);
    const inner = (value: unknown): Flat => {
      const flat = this.flatten(value, nesting + 1);
      this.steps += 1 + flat.properties.size + flat.required.size + listOf(flat.facts['enum']).length;
      return this.steps > STEPS ? EMPTY : flat;
    };
    const target = typeof schema['$ref'] === 'string' ? follow(this.root, schema['$ref']) : undefined;
    const base = typeof target === 'string' ? { ...EMPTY, fault: target } : target && inner(target);
    const ways = listOf(schema['oneOf'] ?? schema['anyOf']).map(inner);
    this.steps += ways.length * ways.reduce((sum, { properties }) => sum + properties.size, 0);
    const own: Flat = {
      facts: Object.fromEntries(FACTS.filter((name) => name in schema).map((name) => [name, schema[name]])),
      properties: new Map(Object.entries(nodeOf(schema['properties']))),
      required: new Set(listOf(schema['required'])),
    };
    const parts = [
      base ?? [],
      listOf(schema['allOf']).map(inner),
      ways.length && this.steps <= STEPS ? either(ways) : [],
    ].flat();
    const flat = base && Object.keys(schema).length === 1 ? base : parts.length ? joined([...parts, own]) : own;
    return (this.flats.set(schema, flat), flat);
  }

  private shapeOf(schema: unknown, depth: number): Described & { readonly size: number } {
    const flat = this.flatten(schema);
    const known = this.shapes.get(flat) ?? [];
    this.shapes.set(flat, known);
    return (known[depth] ??= this.build(flat, depth));
  }

  private build(flat: Flat, depth: number): Described & { readonly size: number } {
    const shape = plainShape(flat);
    this.steps += 1 + flat.properties.size + (shape.options?.length ?? 0);
    if (shape.type === 'array') {
      const items = depth ? this.shapeOf(flat.facts['items'], depth - 1) : undefined;
      const inner = items?.shape ?? plainShape(this.flatten(flat.facts['items']));
      return { shape: { ...shape, items: inner }, size: 1 + (items?.size ?? 0), fault: flat.fault ?? items?.fault };
    }
    if (shape.type !== 'object' || !depth || !flat.properties.size) return { shape, size: 1, fault: flat.fault };
    const parts = [...flat.properties].map(([name, schema]) => ({ name, ...this.shapeOf(schema, depth - 1) }));
    const fields = parts.map(({ name, shape }) => [name, { ...shape, optional: !flat.required.has(name) }] as const);
    return {
      shape: { ...shape, fields: Object.fromEntries(fields) },
      size: parts.reduce((sum, { size }) => sum + size, 1),
      fault: flat.fault ?? parts.find(({ fault }) => fault)?.fault,
    };
  }
}
