import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { citedBy, shows } from './citations';

export type ToolCall = readonly [name: string, args?: Record<string, unknown>];

export function writtenFor([name, args = {}]: ToolCall) {
  return `${name} ${JSON.stringify(args)}`;
}

/** Stands where a model would in one task: it knows the page only from its replies, and pays for every word. */
export class Model {
  readonly #exchanges: { written: string; reply: string }[] = [];

  /** `send` rejects when the reply is an error. */
  constructor(
    readonly startUrl: string,
    private readonly send: (call: ToolCall) => Promise<string>,
  ) {}

  get calls() {
    return this.#exchanges.length;
  }

  get tokens() {
    return this.#exchanges.reduce((sum, { written, reply }) => sum + countTokens(written) + countTokens(reply), 0);
  }

  get transcript() {
    return this.#exchanges.map(({ written, reply }) => `> ${written}\n${reply}\n`).join('\n');
  }

  async call(name: string, args: Record<string, unknown> = {}) {
    const written = writtenFor([name, args]);
    const unseen = citedBy(args, this.startUrl).filter(
      (cited) => !this.#exchanges.some(({ reply }) => shows(reply, cited)),
    );
    if (unseen.length) throw new Error(`No earlier reply showed ${JSON.stringify(unseen)}, used in ${written}`);
    const reply = await this.send([name, args]);
    this.#exchanges.push({ written, reply });
    return reply;
  }
}
