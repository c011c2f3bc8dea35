// Tools from a server's answer to the introspection query.
import { clip, parseJson } from '@sitebridge/policy';
import { LIMITS, refuse, type Refusal, type RequestTemplate } from '@sitebridge/protocol';
import {
  buildClientSchema,
  getNamedType,
  getNullableType,
  isAbstractType,
  isEnumType,
  isListType,
  isNonNullType,
  isRequiredArgument,
  isScalarType,
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLInputField,
  type GraphQLNamedType,
  type GraphQLSchema,
  type IntrospectionQuery,
} from 'graphql';
import type { Findings } from '../model';
import { draftsFromRoots } from './drafts';
import type { Field, Root, Type } from './graph';
import { scalarKind } from './scalars';

type Member = GraphQLField<unknown, unknown> | GraphQLInputField | GraphQLArgument;

function rootsOf(schema: GraphQLSchema, endpoint: RequestTemplate, origin?: string): Root[] {
  const types = new Map<GraphQLNamedType, Type>();
  const typeOf = (named: GraphQLNamedType): Type => {
    let fields: Field[] | undefined;
    const type: Type = types.get(named) ?? {
      name: named.name,
      ...(isScalarType(named) && { leaf: scalarKind(named.name) ?? 'string' }),
      ...(isEnumType(named) && { leaf: 'string', options: named.getValues().map(({ name }) => name) }),
      // Types refer to each other, so each is opened only when it is looked into.
      get fields() {
        return (fields ??= ('getFields' in named ? Object.values<Member>(named.getFields()) : [])
          .filter((member) => !('args' in member && member.args.some(isRequiredArgument)))
          .slice(0, LIMITS.toolFields)
          .map(fieldFrom));
      },
      get variants() {
        return isAbstractType(named) ? schema.getPossibleTypes(named).map(typeOf) : [];
      },
    };
    return (types.set(named, type), type);
  };
  const fieldFrom = (member: Member): Field => ({
    name: member.name,
    type: typeOf(getNamedType(member.type)),
    isList: isListType(getNullableType(member.type)),
    required: isNonNullType(member.type) && ('args' in member || member.defaultValue === undefined),
    written: String(member.type),
    description: typeof member.description === 'string' ? member.description : undefined,
  });
  return [schema.getQueryType(), schema.getMutationType()].flatMap((type, index) =>
    Object.values(type?.getFields() ?? {})
      // Federation's own fields, and Relay's way back to the root.
      .filter((field) => !field.name.startsWith('_') && getNamedType(field.type) !== type)
      .map((field) => ({
        name: field.name,
        key: `${index ? 'mutation' : 'query'} ${field.name} ${endpoint.url}`,
        writes: index > 0,
        endpoint,
        origin,
        args: field.args.map(fieldFrom),
        result: fieldFrom(field),
      })),
  );
}

export function draftsFromSchema(text: string, endpoint: RequestTemplate, origin?: string): Findings | Refusal {
  const instead = 'Use the site with Learn on, and tools are made from its own operations.';
  if (text.length > LIMITS.answerBytes) return refuse('too_large', `The GraphQL schema is too large. ${instead}`);
  const answer = parseJson(text.replace(/^\uFEFF/, '')) as { data?: Partial<IntrospectionQuery> } | null | undefined;
  const data = (answer?.data ?? answer) as IntrospectionQuery | null | undefined;
  if (!data?.__schema) return refuse('invalid_input', `The answer holds no GraphQL schema. ${instead}`);
  try {
    return draftsFromRoots(rootsOf(buildClientSchema(data, { assumeValid: true }), endpoint, origin));
  } catch (error) {
    // The library finds a fault in a type only when that type is opened.
    const [cause = ''] = (error instanceof Error ? error.message : '').split(/\. |\.$/);
    return refuse('invalid_input', `The GraphQL schema is broken: ${clip(cause, LIMITS.nameChars)}. ${instead}`);
  }
}
