// What a call says about the page, and what a reply showed of it, for SiteBridge's tools and Playwright MCP's.

const REF = /^(?:f\d+)?e\d+$/;
/** `button "Save"` and `text "Save"`, or as Playwright spells them, `role=button[name="Save"]` and `text="Save"`. */
const NAMED = /^(?:[a-z]+ |role=[a-z]+\[name=|text=)"([^"]+)"\]?$/;
/** A kind of part, such as `main`, which names nothing on the page. */
const PART = /^[a-z]+$/;
const HISTORY = /^(?:back|forward|reload)$/;
/** Playwright MCP repeats what it was asked to find or wait for. */
const ECHO = /^(?:Found \d+ match|No matches found|Waited for).*$/gm;

function citedByTarget(target: string) {
  if (REF.test(target)) return [target];
  if (PART.test(target)) return [];
  const name = NAMED.exec(target)?.[1];
  if (!name) throw new Error(`${target} is neither a ref nor a name, so no reply can have shown it.`);
  return [name];
}

/** A page shows its links relative to some base, so an address is known if its path's end was shown. */
function citedByAddress(address: string, base: string) {
  return HISTORY.test(address) ? [] : [address.replace(base, '')];
}

function columnOf(condition: string) {
  return condition.split(/\s*[<>=!~]/)[0]!;
}

/** Its options are in the definition of `run_site_tool`. Its parameters, fields and ids have to come from a reply. */
function citedBySiteTool(args: Record<string, any>): string[] {
  const { fields = [], where = [], rows = [], ...params } = args;
  return [
    ...Object.keys(params),
    ...fields,
    ...where.map(columnOf),
    ...[params['id'] ?? []].flat().map(String),
    ...rows.flatMap(citedBySiteTool),
  ];
}

/** The refs, names, columns and addresses that a call uses. `base` is the address at which the task starts. */
export function citedBy(args: Record<string, any>, base: string): string[] {
  if ('args' in args) return [args['name'], ...citedBySiteTool(args['args'])];
  const { target, url, columns = [], where = [], steps = [], fields = [] } = args;
  const address = args['do'] === 'goto' ? args['value'] : url;
  return [
    ...(target ? citedByTarget(target) : []),
    ...(address ? citedByAddress(address, base) : []),
    ...columns,
    ...where.map(columnOf),
    ...[...steps, ...fields].flatMap((part) => citedBy(part, base)),
  ];
}

/** As whole words, so that `e12` does not vouch for `e1`. */
export function shows(reply: string, cited: string) {
  const literal = cited.replace(/[^\w\s]/g, '\\$&');
  return new RegExp(`(?<!\\w)${literal}(?!\\w)`).test(reply.replace(ECHO, ''));
}
