import { unplaced } from './claims';
import type { Visible, VisibleControl } from './visible';

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"`;
/** `[name] e1`, or `role "name" e2 checked = "value"`. */
const CONTROL = new RegExp(
  String.raw`\[(?<link>(?:[^[\]\\\n]|\\.)*)\] e\d+\b|\b(?<role>[a-z]+)(?: (?<name>${QUOTED}))? e\d+\b(?:[a-z ]*? = (?<value>${QUOTED}))?`,
  'g',
);
/** SiteBridge's own lines, and its mark for a heading. The page's title must not stand in for its text. */
const OWN_WORDS = /^(?:page "|Partial: |Left out: ).*$|^#+ /gm;
const TABLE_ROW = /^\|.*$/gm;

type Listed = Pick<VisibleControl, 'role' | 'name'>;

/** Backslashes go on both sides, since a reply's may be SiteBridge's escapes. */
function squeezed(text: string) {
  return text.replace(/[\s\\]/g, '');
}

/** The accessibility tree's names also hold icon fonts' glyphs, and follow `text-transform`. */
function key(name: string) {
  return squeezed(name.replace(/\p{Co}/gu, '').toLowerCase());
}

function unquoted(quoted = '""'): string {
  return JSON.parse(quoted.replace(/\\\\|\\(?=e\d)/g, (escape) => (escape.length > 1 ? escape : '')));
}

/** Splits a whole read into the page's words and its controls. */
function parse(reply: string) {
  const listed: Listed[] = [];
  const words = reply
    .replace(OWN_WORDS, '')
    .replace(TABLE_ROW, (row) => row.replace(/(?<!\\)\|/g, ''))
    .replace(CONTROL, (...match) => {
      const { link, role = 'link', name, value } = match.at(-1) as Record<string, string | undefined>;
      const label = link ?? unquoted(name);
      listed.push({ role, name: key(label) });
      return label + unquoted(value);
    });
  return { words: squeezed(words), listed };
}

/** From the surest to the loosest. A control's visible words are checked as text, so here it needs only a ref. */
const MATCHES: ((control: VisibleControl, listed: Listed) => boolean)[] = [
  ({ role, name }, listed) => role === listed.role && name === listed.name,
  ({ name }, listed) => name !== '' && name === listed.name,
  ({ text }, listed) => text !== '' && text === listed.name,
  ({ name }, listed) =>
    name !== '' && listed.name !== '' && (listed.name.includes(name) || name.startsWith(listed.name)),
  // SiteBridge names a field for the text beside it, where the tree has only its placeholder.
  ({ role }, listed) => role === 'textbox' && listed.role === role,
  ({ name }) => name === '',
];

/** Each control takes one ref for itself. */
function missingControls(controls: readonly VisibleControl[], free: Listed[]) {
  let missing = controls;
  for (const matches of MATCHES) {
    missing = missing.filter(({ role, name, text }) => {
      const control = { role, name: key(name), text: key(text) };
      const index = free.findIndex((listed) => matches(control, listed));
      if (index >= 0) free.splice(index, 1);
      return index < 0;
    });
  }
  return missing;
}

/** What a person sees that SiteBridge's whole read lacks. */
export function omissions({ texts, controls }: Visible, reply: string) {
  const { words, listed } = parse(reply);
  return [
    ...unplaced(texts.map(squeezed), words).map((index) => `text: ${texts[index]!.trim()}`),
    ...missingControls(controls, listed).map(({ role, name }) => `${role}: ${name}`),
  ];
}
