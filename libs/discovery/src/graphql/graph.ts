// What tools are made from, whether a schema or the page's own operations told of it. Types may be circular.
import type { Param, RequestTemplate } from '@sitebridge/protocol';
import type { DocumentNode } from 'graphql';
import type { Shape } from '../model';
import { singular, snakeCase } from '../names';

export interface Type {
  readonly name: string;
  /** Only a scalar or an enum has this. */
  readonly leaf?: Exclude<Param['type'], 'array'>;
  readonly options?: readonly string[];
  readonly fields: readonly Field[];
  /** What a union or an interface may turn out to be. */
  readonly variants: readonly Type[];
}

/** A field that can be selected without arguments, an argument, a variable or an input's field. */
export interface Field {
  readonly name: string;
  readonly type: Type;
  readonly isList: boolean;
  readonly required: boolean;
  /** As GraphQL writes its type: `[ID!]!`. */
  readonly written: string;
  readonly description?: string;
  /** What a page's requests showed of it. */
  readonly seen?: Shape;
}

/** A query or a mutation. */
export interface Root {
  readonly name: string;
  readonly key: string;
  readonly writes: boolean;
  readonly endpoint: RequestTemplate;
  readonly origin?: string;
  readonly args: readonly Field[];
  readonly result: Field;
  /** The page's own operation. Its variables are `args`. */
  readonly observed?: DocumentNode;
  /** The one variant of the result that is asked for. */
  readonly on?: string;
  /** The variants that come in its place when something is wrong. */
  readonly errors?: readonly Type[];
}

const FILLER =
  /^(?:get|list|all|fetch|find|first|many|one|unique|by|pk|id|update|edit|modify|patch|change|set|rename|save)$/;

/** `updateProductVariants`, `productVariant`, `ProductVariantNode` and `product_variants_by_pk` are about one thing. */
export function nounOf(name: string): string {
  const said = snakeCase(name).split('_');
  return singular(said.filter((word) => !FILLER.test(word)).join('_')).replace(/_(?:node|connection)$/, '');
}

export function fieldOf({ fields }: Type, name: string): Field | undefined {
  return fields.find((field) => field.name === name);
}

export function isError({ name, fields }: Type): boolean {
  return (
    /(?:Error|Problem|Failure|Exception|NotFound)s?$/.test(name) || fields.some(({ name }) => name === 'errorCode')
  );
}

export function holdsErrors({ name }: Field): boolean {
  return /(?:^e|[a-z]E|_e)rrors?$/.test(name);
}
