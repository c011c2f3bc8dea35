import { words } from '@sitebridge/policy';

const TOOL_NAME_CHARS = 40;
const IRREGULAR: readonly (readonly [RegExp, string])[] = [
  [/ies$/, 'y'],
  [/(ss|sh|ch|x|z|status|alias)es$/, '$1'],
  [/^people$/, 'person'],
  [/(?<![su]|sis|new)s$/, ''],
];

/** `listPets`, `HTTPServer.get` and "Prix café" become `list_pets`, `http_server_get` and `prix_cafe`. */
export function snakeCase(text: string): string {
  if (/^[a-z\d]+(?:_[a-z\d]+)*$/.test(text)) return text;
  const spaced = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/([A-Z\d])([A-Z][a-z]{2})/g, '$1 $2');
  return words(spaced)
    .replace(/[^a-z\d]+/g, '_')
    .replace(/^_|_$/g, '');
}

export function toolName(...parts: readonly string[]): string {
  const name = snakeCase(parts.join(' ')).replace(/^(?![a-z])/, 'tool_');
  return name.slice(0, TOOL_NAME_CHARS).replace(/_$/, '');
}

export function singular(noun: string): string {
  const rule = IRREGULAR.find(([ending]) => ending.test(noun));
  return rule ? noun.replace(...rule) : noun;
}

export function plural(noun: string): string {
  if (singular(noun) !== noun) return noun;
  return /[^aeiou]y$/.test(noun) ? `${noun.slice(0, -1)}ies` : /(?:s|sh|ch|x|z)$/.test(noun) ? `${noun}es` : `${noun}s`;
}

/** A name that is not among `taken`, which it is added to. */
export function distinct(name: string, taken: Set<string>): string {
  let free = name;
  for (let count = 2; taken.has(free); count++) free = `${name.slice(0, TOOL_NAME_CHARS - 4)}_${count}`;
  return (taken.add(free), free);
}

/** A site's own name for a field, as a parameter's name. */
export function paramName(field: string): string {
  return /^(?!__proto__$)[A-Za-z_][\w.-]{0,79}$/.test(field) ? field : toolName(field);
}
