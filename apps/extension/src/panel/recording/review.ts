// What in a recording can become a parameter, and the tool that the person's choices make of it.
import { distinct, looksLikeId, singular, snakeCase } from '@sitebridge/discovery';
import { isSecretName, parseJson, wholeWords } from '@sitebridge/policy';
import { refuse, type Param, type RecordedStep, type Refusal } from '@sitebridge/protocol';

/** A shorter value would turn up in other text by chance. */
const ECHO_CHARS = 3;
const PARAM_CHARS = 40;
/** Their name may be a record's, or a choice, and not a label. */
const NAMED_BY_DATA = ['link', 'option', 'radio', 'treeitem', 'clickable', 'text'];
const SETTING = ['fill', 'type', 'select', 'check'];

/** A piece of a step that can become a parameter. */
export interface Slot {
  readonly key: string;
  readonly step: number;
  readonly part: 'value' | 'within' | 'name' | 'address';
  readonly text: string;
  /** For an address: which of its pieces. */
  readonly piece?: number;
  readonly type: 'string' | 'boolean';
  readonly suggested: string;
}

export function partsOfTarget(target = ''): { readonly role: string; readonly name: string } {
  const [, role = '', quoted = ''] = /^([a-z]*) ?(.*)$/s.exec(target) ?? [];
  return { role, name: (parseJson(quoted) as string | undefined) ?? quoted };
}

/** The values in an address, and all that stands between them. */
function piecesOf(address: string): string[] {
  return address.split(/([/?&=#])/);
}

function addressSlots(address: string): Pick<Slot, 'piece' | 'text' | 'suggested'>[] {
  const pieces = piecesOf(address);
  return pieces.flatMap((raw, piece) => {
    const [owner = '', mark] = [pieces[piece - 2], pieces[piece - 1]];
    const text = new URLSearchParams(`v=${raw}`).get('v') ?? '';
    if (mark === '=' && raw) return { piece, text, suggested: owner };
    // The first four pieces are the scheme and its slashes, and the fifth is the host.
    return piece > 4 && looksLikeId(raw) ? { piece, text, suggested: piece > 6 ? `${singular(owner)} id` : 'id' } : [];
  });
}

/** Slots with the same text are offered under the same name. */
export function slotsOf(steps: readonly RecordedStep[]): Slot[] {
  const [taken, names] = [new Set<string>(), new Map<string, string>()];
  return steps.flatMap(({ do: kind, target, within, value }, step) => {
    const { role, name } = partsOfTarget(target);
    const isSet = SETTING.includes(kind) && role !== 'radio' && value !== undefined;
    const label = within ? name.replace(wholeWords(within), '') : name;
    const found: Pick<Slot, 'part' | 'piece' | 'text' | 'suggested'>[] = [
      ...(kind === 'goto' ? addressSlots(value ?? '').map((slot) => ({ ...slot, part: 'address' as const })) : []),
      ...(name && NAMED_BY_DATA.includes(role)
        ? [{ part: 'name' as const, text: name, suggested: role === 'option' || role === 'radio' ? 'choice' : 'item' }]
        : []),
      ...(within ? [{ part: 'within' as const, text: within, suggested: 'row' }] : []),
      ...(isSet ? [{ part: 'value' as const, text: value, suggested: label }] : []),
    ];
    return found.map((slot): Slot => {
      const key = `${step} ${slot.part} ${slot.piece ?? ''}`;
      const type = kind === 'check' && slot.part === 'value' ? 'boolean' : 'string';
      // Two ticks, or two small numbers, are alike by chance.
      const likeness = type === 'boolean' || slot.text.length < ECHO_CHARS ? key : slot.text;
      const wanted = parameterName(slot.suggested);
      const suggested = names.get(likeness) ?? distinct(wanted && !isSecretName(wanted) ? wanted : 'value', taken);
      names.set(likeness, suggested);
      return { ...slot, key, step, type, suggested };
    });
  });
}

export function parameterName(typed: string): string {
  return snakeCase(typed)
    .replace(/^(?=\d)/, '_')
    .slice(0, PARAM_CHARS);
}

export interface Mark extends Slot {
  readonly name: string;
}

function literal(text: string): string {
  return text.replaceAll('{', '{{');
}

/** A marked value also gives way where the page repeats it within other text, as in the button "Edit Ada". */
function withEchoes(text: string, [mark, ...rest]: readonly Mark[]): string {
  if (!mark) return literal(text);
  return text
    .split(wholeWords(mark.text))
    .map((piece) => withEchoes(piece, rest))
    .join(`{${mark.name}}`);
}

export function templateOf(step: RecordedStep, index: number, marks: readonly Mark[]): RecordedStep {
  const hole = (part: Slot['part'], piece?: number): string | undefined => {
    const mark = marks.find((mark) => mark.step === index && mark.part === part && mark.piece === piece);
    return mark && `{${mark.name}}`;
  };
  const echoed = (text: string): string =>
    withEchoes(
      text,
      marks
        .filter((mark) => mark.type === 'string' && mark.text.toLowerCase() !== text.toLowerCase())
        .filter((mark) => mark.text.length >= ECHO_CHARS || (mark.step === index && mark.part === 'within'))
        .sort((a, b) => b.text.length - a.text.length),
    );
  const { target, within, value } = step;
  const { role, name } = partsOfTarget(target);
  const address = (url: string): string =>
    piecesOf(url)
      .map((raw, piece) => hole('address', piece) ?? literal(raw))
      .join('');
  return {
    do: step.do,
    target: name ? `${role} ${JSON.stringify(hole('name') ?? echoed(name))}`.trim() : target,
    within: within && (hole('within') ?? echoed(within)),
    value: value === undefined ? value : step.do === 'goto' ? address(value) : (hole('value') ?? literal(value)),
  };
}

export function paramsOf(marks: readonly Mark[]): Param[] | Refusal {
  const params = new Map<string, Mark>();
  for (const mark of marks) {
    const { name, text, type } = mark;
    const first = params.get(name) ?? mark;
    if (!name) return refuse('invalid_input', 'A parameter has no name. Give it one, in Latin letters.');
    if (isSecretName(name))
      return refuse(
        'invalid_input',
        `${name} sounds like a secret, and a tool is never given one. Choose another name.`,
      );
    if (first.text !== text || first.type !== type)
      return refuse('invalid_input', `Two different values are both called ${name}. Rename one.`);
    params.set(name, first);
  }
  return [...params.values()].map(({ name, type }) => ({ name, type, required: true }));
}
