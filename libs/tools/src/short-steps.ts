// A model writes far slower than it reads, and a step as one line takes half the tokens of a step as an object.

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const NAMED = String.raw`[a-z]+ ${QUOTED}|\[(?:[^\]\\]|\\.)*\]`;
/** As the outline prints a control, its ref may follow its name. */
const BY_REF_OR_ROLE = String.raw`e\d+|(?:${NAMED})(?: in ${QUOTED})?(?: e\d+)?`;
/** Where a target must come first, it may also be a name alone, or coordinates. */
const ANY_TARGET = String.raw`${BY_REF_OR_ROLE}|${QUOTED}|[\d.]+,[\d.]+`;
const WHOLLY_QUOTED = new RegExp(`^${QUOTED}$`, 's');

function shape(source: string): RegExp {
  return new RegExp(`^(?:${source})$`, 's');
}

const TARGET_FIRST = shape(`(?<target>${ANY_TARGET})(?: (?<value>.*))?`);
const EITHER = shape(`(?:(?:for|until) (?="))?(?:(?<target>${BY_REF_OR_ROLE})(?: |$))?(?<value>.*)`);
const VALUE_ONLY = shape('(?<value>.*)');

/** What follows the kind, where that is not a target and then a value. */
const SHAPES = new Map([
  ...['goto', 'wait_url', 'dialog', 'handover', 'dismiss'].map((kind) => [kind, VALUE_ONLY] as const),
  ...['press', 'scroll', 'wait', 'wait_gone', 'download'].map((kind) => [kind, EITHER] as const),
  ['read', shape(`(?:(?<target>${BY_REF_OR_ROLE}|(?:dialog|form|main|table)$)(?: |$))?(?<find>.*)`)],
  ['drag', shape(`(?<target>${ANY_TARGET}) (?<onto>.+)`)],
]);

/** A value in quotes is a JSON string, as the outline prints it. */
function unquoted(value: string): string {
  if (!WHOLLY_QUOTED.test(value)) return value;
  try {
    return JSON.parse(value) as string;
  } catch {
    return value.slice(1, -1);
  }
}

/** `fill e4 Ada`, or just `e4 Ada`, as `{do, target, value}`. What does not fit is left for the step's schema to name. */
export function spellLine(line: unknown): unknown {
  if (typeof line !== 'string') return line;
  const [, kind = '', rest = ''] = /^\s*(\S*) *(.*)/s.exec(line.replace(/^(?=e\d+ )/, 'fill ')) ?? [];
  const { target, value, find, onto } = (SHAPES.get(kind) ?? TARGET_FIRST).exec(rest)?.groups ?? {};
  return {
    do: kind,
    ...(target && { target }),
    ...(value && { value: unquoted(value) }),
    ...(find && { find: unquoted(find) }),
    ...(onto && { value: onto }),
  };
}
