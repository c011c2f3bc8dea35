// Turns an API's description into drafts. Only the worker thread loads this, and the parsers with it.
import { draftsFromSchema, type Findings } from '@sitebridge/discovery';
import { readOpenApi } from '@sitebridge/discovery-specs';
import { isRefusal, type Refusal, type RequestTemplate } from '@sitebridge/protocol';
import { apiRequestsOf } from './login-trial';

interface OpenApi {
  readonly kind: 'openapi';
  readonly text: string;
  /** Where it was found. A file has none. */
  readonly url?: string;
  readonly origins: readonly string[];
  /** By origin, the token headers that the site's tools send there. */
  readonly credentials: Readonly<Record<string, RequestTemplate['headers']>>;
}

export type Description =
  | OpenApi
  | { readonly kind: 'graphql'; readonly text: string; readonly request: RequestTemplate; readonly origin?: string };

export interface Reading extends Findings {
  /** Reads that show whether the API takes the browser's login. A GraphQL endpoint has shown it by answering. */
  readonly trials?: readonly RequestTemplate[];
}

function originsIn({ drafts }: Findings): string[] {
  const requests = drafts.flatMap(({ tool }) => apiRequestsOf(tool));
  return [...new Set(requests.map(({ url }) => new URL(url).origin))];
}

/** A token goes only to the origin that the page itself sends it to, and which that is shows only once the text is read. */
async function readSpecification({ text, url, origins, credentials }: OpenApi): Promise<Reading | Refusal> {
  const bare = await readOpenApi(text, { url, origins });
  const [only = '', rival] = isRefusal(bare) ? [] : originsIn(bare);
  return credentials[only] && !rival ? readOpenApi(text, { url, origins, credentials: credentials[only] }) : bare;
}

export async function readDescription(description: Description): Promise<Reading | Refusal> {
  if (description.kind === 'openapi') return readSpecification(description);
  return draftsFromSchema(description.text, description.request, description.origin);
}
