import { Parser } from 'htmlparser2';

const LABEL_CHARS = 200;

interface Label {
  text: string;
}

/** What `<label>` elements call each field, by the offset of its tag. A label may come after its field. */
export function fieldLabels(markup: string): Map<number, string[]> {
  const byId = new Map<string, Label[]>();
  const fields: { offset: number; id: string; around?: Label }[] = [];
  let around: Label | undefined;
  let isInTextarea = false;
  const parser: Parser = new Parser({
    onopentag(tag, { id = '', for: target }) {
      isInTextarea = tag === 'textarea';
      if (tag === 'input' || isInTextarea) fields.push({ offset: parser.startIndex, id, around });
      if (tag !== 'label') return;
      around = { text: '' };
      if (target) byId.set(target, [...(byId.get(target) ?? []).slice(-3), around]);
    },
    ontext(text) {
      if (around && !isInTextarea) around.text = (around.text + text).trimStart().slice(0, LABEL_CHARS);
    },
    onclosetag(tag) {
      isInTextarea = false;
      if (tag === 'label') around = undefined;
    },
  });
  if (/<label/i.test(markup)) parser.end(markup);
  return new Map(
    fields.map(({ offset, id, around }) => [
      offset,
      [around, ...(byId.get(id) ?? [])].flatMap((label) => label?.text ?? []),
    ]),
  );
}
