const TYPE_DEPTH = 7;
const TYPE = `${'kind name ofType { '.repeat(TYPE_DEPTH)}kind name${' }'.repeat(TYPE_DEPTH)}`;

/** Only what the first edition of GraphQL has, so that old servers answer too. A deprecated field still works. */
export const INTROSPECTION_QUERY = `query IntrospectionQuery { __schema {
  queryType { name } mutationType { name }
  types {
    kind name
    fields(includeDeprecated: true) { name description args { ...Input } type { ...Type } }
    inputFields { ...Input }
    interfaces { kind name } possibleTypes { kind name } enumValues(includeDeprecated: true) { name }
  }
} }
fragment Input on __InputValue { name description defaultValue type { ...Type } }
fragment Type on __Type { ${TYPE} }`;
