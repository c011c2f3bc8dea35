import type { Findings } from './frameworks';

export interface PageProbe {
  readonly globals: readonly string[];
  readonly findings: Findings;
}

/**
 * Runs in the page's own world, where it arrives as text, so it can use nothing from outside itself.
 * It reads properties by their descriptors, and so runs no getter.
 */
export function probePage(paths: readonly string[], builtIns: readonly string[]): PageProbe {
  const [elementsSeen, globalsTold, prototypesSeen, nameChars] = [2_000, 2_000, 10, 1_000];
  const descriptorOf = (start: unknown, key: string): PropertyDescriptor | undefined => {
    let owner = start;
    for (let depth = 0; Object(owner) === owner && depth < prototypesSeen; depth++) {
      const own = Object.getOwnPropertyDescriptor(owner, key);
      if (own) return own;
      owner = Object.getPrototypeOf(owner);
    }
    return undefined;
  };
  const select = descriptorOf(document, 'querySelectorAll')?.value as Document['querySelectorAll'] | undefined;
  const elements = select?.call(document, '*');
  const holders = new Map<string, unknown>();
  for (let index = 0; index < elementsSeen && elements?.[index]; index++)
    for (const key of Object.keys(elements[index] ?? {})) if (!holders.has(key)) holders.set(key, elements[index]);

  const findings: Record<string, string> = {};
  for (const path of paths) {
    const [first = '', ...rest] = path.split('.');
    const root = first[0] === '@' ? [...holders.keys()].find((key) => key.startsWith(first.slice(1))) : first;
    if (root === undefined) continue;
    try {
      let found = descriptorOf(first[0] === '@' ? holders.get(root) : window, root);
      for (const key of rest) found = descriptorOf(found?.value, key);
      const value: unknown =
        found?.value instanceof Set ? Set.prototype.values.call(found.value).next().value : found?.value;
      if (found) findings[path] = typeof value === 'string' ? value.slice(0, nameChars) : '';
    } catch {
      // The name is that of another origin's window, or of a proxy that objects.
    }
  }
  const known = new Set(builtIns);
  const globals = Object.getOwnPropertyNames(window).filter((name) => !known.has(name) && name.length <= nameChars);
  return { globals: globals.slice(0, globalsTold), findings };
}

/** The page can replace all that the probe calls, so its answer may be anything. */
export function checkedProbe(answer: unknown): PageProbe | undefined {
  const { globals, findings } = Object(answer) as Record<string, unknown>;
  if (!Array.isArray(globals)) return undefined;
  const isText = (value: unknown): value is string => typeof value === 'string' && value.length <= 1_000;
  const texts = Object.entries(Object(findings) as object).filter((entry): entry is [string, string] =>
    isText(entry[1]),
  );
  return { globals: globals.slice(0, 2_000).filter(isText), findings: Object.fromEntries(texts) };
}
