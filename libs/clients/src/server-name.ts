/** AI apps put the server's name before each tool's, split at underscores, and allow about 60 characters in all. */
const MAX_CHARS = 16;

/** The key under which an AI app lists a site. A name with no Latin letters or digits falls back on the site's id. */
export function serverName(site: { readonly id: string; readonly name: string }): string {
  const words = site.name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return (words ?? ['site', site.id]).join('-').slice(0, MAX_CHARS).replace(/-$/, '');
}
