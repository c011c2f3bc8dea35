// What is known of a site's API, from whatever source. It holds names and types, and none of the person's data.
import type { RequestTemplate, SiteTool, TokenSource } from '@sitebridge/protocol';

/** JSON data without its values. */
export interface Shape {
  /** `null` stands for a type that is not known. */
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'null' | 'array' | 'object';
  readonly format?: 'id' | 'date' | 'url' | 'long' | 'file';
  readonly items?: Shape;
  readonly fields?: Readonly<Record<string, Shape>>;
  /** A specification says so, or some of the samples lacked it. */
  readonly optional?: boolean;
  /** From a specification. */
  readonly description?: string;
  readonly options?: readonly string[];
  readonly readOnly?: boolean;
  /** From a specification: a number's default, or else its minimum; and its maximum. */
  readonly initial?: number;
  readonly most?: number;
  /** In a request: a value that belongs to the site's program, not to its data, such as `format=json` or a page's size. */
  readonly constant?: string | number | boolean | null;
  /** In a request: it is a token, which the page keeps there. */
  readonly token?: TokenSource;
}

export type Shapes = Readonly<Record<string, Shape>>;

/** One kind of request, and what it is answered with. */
export interface Operation {
  readonly source: 'openapi' | 'traffic';
  /** A specification's operation id and summary. */
  readonly id?: string;
  readonly summary?: string;
  /** The origin of the page that made it, where that is not its own. */
  readonly origin?: string;
  readonly method: RequestTemplate['method'];
  /** Absolute and without a query, with `{name}` for each of `path`. */
  readonly url: string;
  readonly path: Shapes;
  readonly query: Shapes;
  /** Only those that must be sent: tokens and constants. */
  readonly headers: Shapes;
  /** With `graphql`, the variables. */
  readonly body?: Shape;
  readonly encoding?: RequestTemplate['encoding'];
  /** The operation as the page sent it, with its literal values turned into variables. */
  readonly graphql?: string;
  readonly response?: Shape;
  /** The answer had a Link header that names a next page. */
  readonly linksOn?: boolean;
}

/** A tool as it was found. Finding the same thing again gives the same key, whatever the tool has been renamed to. */
export interface Draft {
  readonly key: string;
  readonly tool: SiteTool;
}

export interface Findings {
  readonly drafts: readonly Draft[];
  /** What was left out and why, a line each. */
  readonly skipped: readonly string[];
}
