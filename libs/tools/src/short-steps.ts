// A model writes far slower than it reads, and a step as one line takes half the tokens of a step as an object.

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const BY_REF_OR_ROLE = String.raw`e\d+|[a-z]+ ${QUOTED}|\[(?:[^\]\\]|\\.)*\]`;
/** Where a target must come first, it may also be a name alone, or coordinates. */
const TARGET = new RegExp(String.raw`^(${BY_REF_OR_ROLE}|${QUOTED}|[\d.]+,[\d.]+)(?: (.*))?$`, 's');
const OPTIONAL_TARGET = new RegExp(`^(${BY_REF_OR_ROLE})(?: (.*))?$`, 's');
const WHOLLY_QUOTED = new RegExp(`^${QUOTED}$`, 's');

const VALUE_ONLY = new Set(['goto', 'wait_url', 'dialog', 'handover', 'dismiss']);
const MAY_HAVE_TARGET = new Set(['press', 'scroll', 'wait', 'wait_gone', 'download', 'read']);

/** Quotes around a whole value are not part of it. Inside them, a backslash keeps the quote or backslash after it. */
function unquoted(value: string): string {
  return WHOLLY_QUOTED.test(value) ? value.slice(1, -1).replace(/\\(["\\])/g, '$1') : value;
}

/** `fill e4 Ada` as `{do, target, value}`. What does not fit is left for the step's schema to name. */
export function spellLine(line: unknown): unknown {
  if (typeof line !== 'string') return line;
  const [, kind = '', rest] = /^\s*(\S*)(?: +(.+))?/s.exec(line) ?? [];
  const pattern = VALUE_ONLY.has(kind) ? undefined : MAY_HAVE_TARGET.has(kind) ? OPTIONAL_TARGET : TARGET;
  const [, target, value] = pattern?.exec(rest ?? '') ?? [undefined, undefined, rest];
  return {
    do: kind,
    ...(target !== undefined && { target }),
    ...(value && { [kind === 'read' ? 'find' : 'value']: unquoted(value) }),
  };
}
