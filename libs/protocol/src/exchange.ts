/** A request, ready for the tab to send. */
export interface Outgoing {
  readonly method: string;
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?:
    | { readonly encoding: 'json'; readonly text: string }
    /** Null stands for a file input with no file. */
    | { readonly encoding: 'form' | 'multipart'; readonly fields: readonly (readonly [string, string | null])[] };
}

export interface Incoming {
  readonly status: number;
  /** After any redirects. */
  readonly url: string;
  readonly redirected: boolean;
  /** With names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly text: string;
}

/** `redirected`: the site sent it on to an address that the page was not let follow. */
export interface Unanswered {
  readonly failure: 'network' | 'redirected' | 'timeout' | 'too_large';
}
