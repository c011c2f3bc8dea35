// What APIs usually call the parts of paging, in requests and in answers.
import { snakeCase } from './names';

const PARAMS = {
  page: /^(?:page(?:_?(?:number|num|no|index))?|paged|current_page|pagination_page)$/,
  offset: /^(?:(?:page_)?offset|skip|skip_count|start_(?:at|index)|start|pagination_start)$/,
  cursor:
    /^(?:(?:page_|next_|start_)?cursor|(?:page_|starting_)?after|(?:next_|page_|continuation_)+token|continue|marker)$/,
  size: /^(?:(?:items_|results_)?per_?page|(?:pagination_)?page_?(?:size|len|limit)|(?:pagination_)?limit|size|take|top|first|max_results?(?:_count)?)$/,
} as const;

const FIELDS = {
  next: /^(?:(?:odata_)?next(?:_page)?(?:_(?:url|uri|link|href|cursor|token))?|end_cursor|cursor|after|continuation_token|continue)$/,
  more: /^(?:has_?more(?:_(?:pages|items|results))?|has_next(?:_page)?|more)$/,
  total: /^(?:total(?:_?(?:count|items|elements|results|records|entries|rows|size|hits|docs))?|(?:odata_)?count)$/,
} as const;

function roleIn<Role extends string>(roles: Readonly<Record<Role, RegExp>>, name: string): Role | undefined {
  const said = snakeCase(name);
  return (Object.keys(roles) as Role[]).find((role) => roles[role].test(said));
}

/** What a request's parameter does for paging, going by its name: `per_page`, `$skip`, `page[number]`. */
export function pagingParam(name: string): keyof typeof PARAMS | undefined {
  return roleIn(PARAMS, name);
}

/** What a key beside an answer's rows says about paging: `totalItems`, `hasNextPage`, `next_cursor`. */
export function pagingField(name: string): keyof typeof FIELDS | undefined {
  return roleIn(FIELDS, name);
}
