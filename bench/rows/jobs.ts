// Turns that more than one row plays. Each checks the page, and the reply.
import { expect } from '@playwright/test';
import type { ToolCall } from '../../e2e/apps/tasks/model';
import type { Contender, Control } from '../contender';
import { tabsOf } from '../fixtures';
import type { Turn } from '../measure';
import { leave, load, type BenchPage } from '../pages/serve';
import { shownIn, showsChecked, showsValue } from '../replies';

export function expectWords(reply: string, ...words: string[]) {
  expect(
    words.filter((word) => !reply.includes(word)),
    'words missing from the reply',
  ).toEqual([]);
}

export async function either({ contender, send }: Turn, ours: ToolCall, theirs?: ToolCall) {
  return (await send(contender.kind === 'sitebridge' ? ours : theirs!)).text;
}

/** A job of one command is the same call with or without batches. */
export function withoutBatches<Some extends Contender>(contenders: readonly Some[]) {
  return contenders.filter(({ onlyBatches }) => !onlyBatches);
}

export function loadIn(contenders: readonly Contender[], url: string) {
  return Promise.all(tabsOf(contenders).map((tab) => load(tab, url)));
}

/** Has each contender read the page, untimed. Gives a way to get a control's ref from what it was shown. */
export async function lookAt(contenders: readonly Contender[]) {
  const replies = new Map<Contender, string>();
  for (const contender of contenders)
    replies.set(contender, await (contender.catchUp?.() ?? contender.ways(contender.send).read()));
  return (contender: Contender, control: Control) => shownIn(replies.get(contender)!, control, contender);
}

export type Shown = ReturnType<typeof shownIn>;

export async function toggle({ tab, timed }: Turn, box: Shown, selector: string) {
  const isChecked = () => tab.evaluate((css) => document.querySelector<HTMLInputElement>(css)!.checked, selector);
  const wanted = !(await isChecked());
  const reply = await timed.act([{ do: 'click', ...box }]);
  expect({ page: await isChecked(), reply: showsChecked(reply, box.ref) }).toEqual({ page: wanted, reply: wanted });
  return reply;
}

export async function setValue({ tab, timed }: Turn, field: Shown, selector: string) {
  const current = () => tab.evaluate((css) => document.querySelector<HTMLInputElement>(css)!.value, selector);
  const value = (await current()) === 'Red' ? 'Green' : 'Red';
  const reply = await timed.act([{ do: field.role === 'combobox' ? 'select' : 'fill', ...field, value }]);
  expect({ page: await current(), reply: showsValue(reply, field.ref, value) }).toEqual({ page: value, reply: true });
}

export async function navigate({ tab, timed }: Turn, url: string, { firstWords }: BenchPage) {
  await leave(tab, url);
  expectWords(await timed.open(url, 'page'), firstWords);
  expect(await tab.evaluate(() => location.href)).toBe(url);
  await tab.waitForLoadState();
}

export async function screenshot({ tab, timed }: Turn) {
  const image = await timed.screenshot();
  expect(image?.subarray(0, 2).toString('hex'), "a JPEG's first bytes").toBe('ffd8');
  const picture = await tab.evaluate(async (base64) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d')!;
    canvas.drawImage(bitmap, 0, 0);
    const pixels = new Uint32Array(canvas.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer);
    return {
      coversViewport: bitmap.width >= document.documentElement.clientWidth,
      isBlank: pixels.every((pixel) => pixel === pixels[0]),
    };
  }, image!.toString('base64'));
  expect(picture).toEqual({ coversViewport: true, isBlank: false });
}
