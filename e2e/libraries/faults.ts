// Where the shop's faults are, worked out from the text of its source and of its bundle.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PACKAGES } from './bundle';
import { SHOP_SCRIPT, shopFiles, type Build } from './shop';

export interface Fault {
  readonly file: string;
  /** Text of the faulty line that no other line has. */
  readonly code: string;
  /** Its place in the bundle lies in the one match of this. */
  readonly minified: RegExp;
}

export const FAULTS = {
  thrown: { file: 'pricing.js', code: '.rule.percentOff', minified: /\.rule\.percentOff/ },
  rejected: { file: 'wishlist.js', code: 'new RangeError(', minified: /throw new RangeError\(`The wishlist/ },
  order: { file: 'orders.js', code: '/api/orders', minified: /await [\w$]+\.post\("\/api\/orders/ },
  hot: { file: 'ranking.js', code: 'function bestMatch', minified: /function [\w$]+\([\w$]+\)\{[^{}]*48271/ },
  shifted: { file: 'catalog.jsx', code: 'product-grid', minified: /"product-grid/ },
} satisfies Record<string, Fault>;

export const MESSAGES = {
  thrown: "Cannot read properties of undefined (reading 'percentOff')",
  rejected: 'The wishlist holds only 3 items',
};

/** `file:line:column` in a reply. */
export const PLACE = /([\w./-]+\.jsx?):(\d+)(?::(\d+))?/g;

function only<Item>(items: Item[], what: string) {
  if (items.length !== 1) throw new Error(`The shop has ${what} in ${items.length} places.`);
  return items[0]!;
}

function originalLine({ file, code }: Fault) {
  const lines = readFileSync(join(PACKAGES, 'shop', file), 'utf8').split('\n');
  return only(
    lines.flatMap((line, index) => (line.includes(code) ? index + 1 : [])),
    code,
  );
}

function stretchOfBundle({ minified }: Fault) {
  const lines = shopFiles('unmapped')[0]!.text.split('\n');
  const stretches = lines.flatMap((text, row) =>
    [...text.matchAll(new RegExp(minified, 'g'))].map(({ index, 0: { length } }) => ({
      line: row + 1,
      first: index + 1,
      last: index + length,
    })),
  );
  return only(stretches, minified.source);
}

/** Whether `file:line:column` is the fault's place: its original file and line with a map, or its code in the bundle. */
export function pointsAt(place: string, fault: Fault, build: Build) {
  const [file = '', ...numbers] = basename(place).split(':');
  const [line, column = 0] = numbers.map(Number);
  if (build === 'mapped') return file === fault.file && line === originalLine(fault);
  const stretch = stretchOfBundle(fault);
  return file === basename(SHOP_SCRIPT) && line === stretch.line && column >= stretch.first && column <= stretch.last;
}
