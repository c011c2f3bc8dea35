import { refuse, type FileContent, type Refusal } from '@sitebridge/protocol';
import { describe } from '../reading/outline';
import type { Control } from '../survey/parts';
import { announceEdit } from './fill';

/** A page often hides its file field behind a button or a drop zone, so the nearest one counts if there is no other. */
export function fileInputFor(control: Control): HTMLInputElement | Refusal {
  if (control.element.matches('input[type=file]')) return control.element as HTMLInputElement;
  for (let box: Element | null = control.element; box; box = box.parentElement) {
    const [input, rival] = box.querySelectorAll<HTMLInputElement>('input[type=file]');
    if (input && !rival) return input;
    if (rival) break;
  }
  return refuse(
    'wrong_target',
    `${describe(control)} has no file field of its own. Give the field, or hand over to the person.`,
  );
}

/** A field that takes several files keeps those that it has. */
export function upload(input: HTMLInputElement, { name, type, base64 }: FileContent): void {
  const transfer = new DataTransfer();
  for (const file of input.multiple ? (input.files ?? []) : []) transfer.items.add(file);
  transfer.items.add(new File([Uint8Array.fromBase64(base64)], name, { type }));
  input.files = transfer.files;
  announceEdit(input);
}
