import type { ServerResponse } from 'node:http';
import type { SiteTool } from '@sitebridge/protocol';
import type { Site } from '../support/fixtures';

export const BEARER = 'b34r3r-of-the-session-77';
export const CSRF = 'c5rf-from-the-page-31';
const PAGE_SIZE = 20;

export function answer(response: ServerResponse, status: number, data: unknown, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(data));
}

/** A JSON API of people and teams, whose PUT replaces a whole record. */
export class Api {
  readonly people: Record<string, any>[];
  readonly teams = ['Sales', 'Support'].map((name, index) => ({ id: index + 1, name }));
  /** Answers a PUT in its place, if it gives true. */
  meddle?: (response: ServerResponse, id: number) => boolean;

  constructor(
    private readonly site: Site,
    count = 45,
  ) {
    this.people = Array.from({ length: count }, (_, index) => ({
      id: index + 1,
      name: `Person ${index + 1}`,
      hours: (index * 7) % 40,
      team: this.teams[index % 2],
      notes: { desk: `D${index}`, 'a|b': null },
      api_key: `key-of-person-${index + 1}`,
      version: 1,
    }));
    this.#route('/api/teams', (response) => answer(response, 200, this.teams));
    this.#route('/api/people', (response, method, body, query) => {
      if (method === 'POST')
        return answer(response, 201, this.people[this.people.push({ id: count + 1, name: body.name }) - 1]);
      const start = (Number(query.get('page')) - 1) * PAGE_SIZE;
      answer(response, 200, { items: this.people.slice(start, start + PAGE_SIZE), total: this.people.length });
    });
    for (const { id } of this.people)
      this.#route(`/api/people/${id}`, (response, method, body) => {
        const index = this.people.findIndex((person) => person['id'] === id);
        if (index < 0) return answer(response, 404, { message: 'No such person' });
        if (method === 'DELETE') return answer(response, 200, this.people.splice(index, 1));
        if (method === 'PUT' && this.meddle?.(response, id)) return;
        if (method === 'PUT') {
          const { team_id, ...rest } = body;
          if (rest.hours > 60) return answer(response, 200, { errors: { hours: ['is too many'] } });
          this.people[index] = { ...rest, id, team: this.teams[team_id - 1], version: rest.version + 1 };
        }
        answer(response, 200, this.people[index]);
      });
  }

  get writes() {
    return this.site.requests.filter((line) => !line.startsWith('GET')).map((line) => line.split(' ', 2).join(' '));
  }

  show() {
    return this.site.show(
      `<script>localStorage.auth = JSON.stringify({ t: '${BEARER}' }); app = { csrf: '${CSRF}' }</script>`,
    );
  }

  get tools(): SiteTool[] {
    const headers = {
      authorization: { $token: { from: 'localStorage', name: 'auth', path: 't', prefix: 'Bearer ' } },
      'x-csrf': { $token: { from: 'global', name: 'app.csrf' } },
    };
    const request = (method: any, path: string, more = {}) => ({
      method,
      url: this.site.origin + path,
      headers,
      ...more,
    });
    const tool = (name: string, params: any[], step: any): SiteTool => ({
      name,
      description: name,
      source: 'traffic',
      params,
      steps: [step],
    });
    const list = {
      do: 'fetch',
      request: request('GET', '/api/people', { query: { page: { $param: 'page' }, size: { $param: 'size' } } }),
      at: 'items',
      paging: { by: 'page', param: 'page', sizeParam: 'size', size: 100, total: 'total' },
      shown: ['id', 'name'],
    };
    const one = { do: 'fetch', request: request('GET', '/api/people/{id}') };
    const id = { name: 'id', type: 'integer', required: true, lookup: { list, id: 'id', name: 'name' } };
    const teams = { list: { do: 'fetch', request: request('GET', '/api/teams') }, id: 'id', name: 'name' };
    const fields = [
      { name: 'name', type: 'string' },
      { name: 'hours', type: 'integer' },
      { name: 'team_id', type: 'integer', field: 'team.id', lookup: teams },
    ];
    const write = request('PUT', '/api/people/{id}', { body: { $record: true } });
    const body = { name: { $param: 'name' } };
    return [
      tool('list_people', [], list),
      tool('get_person', [{ name: 'id', type: 'string', required: true }], one),
      tool('update_person', [id, ...fields], {
        do: 'update',
        keys: ['id'],
        read: one,
        write,
        sends: 'record',
        omit: ['team'],
        keep: ['team_id'],
      }),
      tool('create_person', [fields[0]], { do: 'fetch', request: request('POST', '/api/people', { body }) }),
      tool('remove_person', [id], { do: 'fetch', request: request('DELETE', '/api/people/{id}') }),
    ];
  }

  #route(path: string, handle: (response: ServerResponse, method: string, body: any, query: URLSearchParams) => void) {
    this.site.route(path, (response, { method = '', headers, url = '' }, body) => {
      if (headers.authorization !== `Bearer ${BEARER}` || headers['x-csrf'] !== CSRF) return answer(response, 401, {});
      handle(response, method, body && JSON.parse(body), new URL(url, this.site.origin).searchParams);
    });
  }
}
