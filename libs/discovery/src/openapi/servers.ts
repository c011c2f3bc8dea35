// Where a specification's requests go. It may name any server, so only one in an allowed origin is taken.
import { inScope } from '@sitebridge/policy';
import { listOf, nodeOf, textOf, type Node } from './document';

const TRIED = 50;

/** With the defaults, then with each other value of each variable. */
function spellings(server: unknown): string[] {
  const url = textOf(nodeOf(server)['url']) ?? '/';
  const variables = nodeOf(nodeOf(server)['variables']);
  const filled = (changed?: string, value?: unknown): string =>
    url.replace(/\{([^{}]*)\}/g, (hole, name: string) => {
      return textOf(name === changed ? value : nodeOf(variables[name])['default']) ?? hole;
    });
  const others = Object.entries(variables).flatMap(([name, variable]) =>
    listOf(nodeOf(variable)['enum'])
      .slice(0, TRIED)
      .map((value) => [name, value] as const),
  );
  return [filled(), ...others.slice(0, TRIED).map(([name, value]) => filled(name, value))];
}

/** The addresses that the nearest of these parts names, the operation being first and the root last. */
export function serversOf(parts: readonly Node[], base: string): URL[] {
  const root = parts.at(-1) ?? {};
  const servers = parts.map((part) => listOf(part['servers'])).find(({ length }) => length);
  const [host, basePath = '/'] = [textOf(root['host']), textOf(root['basePath'])];
  const path = /^(?:https?:\/)?\//.test(basePath) ? basePath : `/${basePath}`;
  const named = servers?.slice(0, TRIED).flatMap(spellings) ?? [host ? `//${host}${path}` : path];
  return named.flatMap((address) => (/[{}]/.test(address) ? [] : (URL.parse(address, base) ?? [])));
}

/** Without a last slash. Behind a proxy, an application often takes itself to be on http, so the scheme is the site's. */
export function allowedServer(servers: readonly URL[], origins: readonly string[]): string | undefined {
  const addresses = [
    ...servers.map(({ origin, pathname }) => origin + pathname),
    ...['https:', 'http:'].flatMap((scheme) => servers.map(({ host, pathname }) => `${scheme}//${host}${pathname}`)),
  ];
  return addresses.find((address) => inScope(address, origins))?.replace(/\/$/, '');
}
