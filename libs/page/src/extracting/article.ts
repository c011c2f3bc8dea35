import { Readability } from '@mozilla/readability';
import TurndownService from 'turndown';
import { htmlLines } from '../reading/html';
import { disarm } from '../reading/outline';
import type { Scope, Survey } from '../survey/parts';
import type { Secrets } from '../survey/secrets';

function tableRow(_content: string, row: Node): string {
  const cells = [...(row as HTMLTableRowElement).cells].map(({ textContent }) =>
    textContent.replace(/\s+/g, ' ').replaceAll('|', '\\|').trim(),
  );
  const rule = (row as HTMLTableRowElement).rowIndex === 0 ? `|${' --- |'.repeat(cells.length)}\n` : '';
  return `| ${cells.join(' | ')} |\n${rule}`;
}

/** The libraries get HTML built from the survey, never the page's own, so they see nothing hidden or secret. */
export function extractArticle({ parts }: Survey, within: Scope | undefined, secrets: Secrets): string {
  const html = htmlLines(within ? parts.slice(within.start, within.end) : parts, secrets, {}, true).join('\n');
  const copy = new DOMParser().parseFromString(html, 'text/html');
  const article = within
    ? copy.body
    : new Readability(copy, { serializer: (node) => node as HTMLElement }).parse()?.content;
  if (!article) return '';
  const markdown = new TurndownService({ headingStyle: 'atx', bulletListMarker: '-' })
    .addRule('code', {
      filter: 'pre',
      replacement: (_content, { textContent }) => `\n\n\`\`\`\n${textContent?.trim()}\n\`\`\`\n\n`,
    })
    .addRule('row', { filter: 'tr', replacement: tableRow })
    .addRule('rows', { filter: ['tbody', 'thead'], replacement: (content) => content })
    .turndown(article);
  return disarm(markdown);
}
