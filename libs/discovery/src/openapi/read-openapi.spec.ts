import { LIMITS, type Refusal } from '@sitebridge/protocol';
import { requestEffect } from '@sitebridge/site-tools';
import { stringify } from 'yaml';
import { signature, SITE, validTools } from '../rest/testing/seen';
import { loginWorks, readOpenApi, type Specification, type SpecificationOptions } from '.';

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: unknown) => ({ content: { 'application/json': { schema } } });
const gives = (schema: unknown) => ({ responses: { 200: json(schema) } });
const [text, integer] = [{ type: 'string' }, { type: 'integer' }];
const spec = (paths: object, schemas = {}, rest = {}) => ({
  openapi: '3.1.0',
  paths,
  components: { schemas },
  ...rest,
});

async function read(given: object | string, options: Partial<SpecificationOptions> = {}) {
  const source = typeof given === 'string' ? given : JSON.stringify(given);
  const result = (await readOpenApi(source, { origins: [SITE], ...options })) as Specification & Refusal;
  return { ...result, tools: result.drafts ? validTools(result) : {} };
}

const pets = spec(
  {
    '/pets': {
      get: {
        operationId: 'listPets',
        summary: 'Lists pets. The newest come first.',
        parameters: [
          { name: 'page', in: 'query', schema: { ...integer, default: 0 } },
          { name: 'limit', in: 'query', schema: { ...integer, maximum: 50 } },
          { name: 'kind', in: 'query', schema: { ...text, enum: ['cat', 'dog'] } },
        ],
        ...gives({ type: 'array', items: ref('Pet') }),
      },
      post: { operationId: 'addPet', requestBody: json(ref('Pet')) },
    },
    '/pets/{pet id}': {
      parameters: [{ name: 'pet id', in: 'path', schema: integer }],
      get: gives(ref('Pet')),
      put: { requestBody: json(ref('Pet')) },
    },
  },
  {
    Named: { required: ['name'], properties: { id: { ...integer, readOnly: true }, name: text } },
    Pet: { allOf: [ref('Named'), { properties: { age: { anyOf: [integer, { type: 'null' }] }, pin: text } }] },
  },
  { servers: [{ url: 'https://other.test' }, { url: '../{v}', variables: { v: { default: 'v2' } } }] },
);

test('OpenAPI 3 gives typed tools at the first allowed server', async () => {
  const { tools } = await read(pets, { url: `${SITE}/api/docs/spec.json` });
  expect(Object.keys(tools)).toEqual(['list_pets', 'add_pet', 'get_pet', 'update_pet']);
  expect(tools['list_pets']).toMatchObject({
    description: 'Lists pets.',
    params: [{ name: 'kind', options: ['cat', 'dog'] }],
    step: { request: { url: `${SITE}/api/v2/pets` }, paging: { by: 'page', first: 0, size: 50 } },
  });
  expect(tools['add_pet']!.params).toEqual([
    { name: 'name', type: 'string', required: true },
    { name: 'age', type: 'integer' },
  ]);
  expect(signature(tools['update_pet']!)).toBe('pet_id! name age');
  expect(tools['update_pet']!.step).toMatchObject({ sends: 'record', omit: ['id'] });
});

test('YAML, a byte order mark and CRLF read the same', async () => {
  const windows = (source: string) => `\ufeff${source.replaceAll('\n', '\r\n')}`;
  for (const source of [stringify(pets), windows(stringify(pets)), windows(JSON.stringify(pets, null, 2))])
    expect(await read(source)).toEqual(await read(pets));
});

test('Swagger 2 has its host, its forms and its joined lists', async () => {
  const { tools, skipped } = await read({
    ...{ swagger: '2.0', host: 'site.test', basePath: '/v1', schemes: ['http'] },
    paths: {
      '/notes': {
        get: { parameters: [{ name: 'tags', in: 'query', type: 'array', items: text }] },
        post: { parameters: [{ name: 'title', in: 'formData', required: true, ...text }] },
      },
      '/files': { post: { parameters: [{ name: 'file', in: 'formData', type: 'file' }] } },
    },
  });
  expect(tools['get_notes']!.params).toEqual([{ name: 'tags', type: 'string', description: 'Joined by commas.' }]);
  expect(tools['create_note']!.step.request).toMatchObject({ url: `${SITE}/v1/notes`, encoding: 'form' });
  expect(skipped).toEqual(['POST /v1/files: it needs a file.']);
});

test('alternatives give all their fields, and require only the shared ones', async () => {
  const way = (name: string) => ({ required: ['kind', name], properties: { kind: { const: name }, [name]: text } });
  const { tools } = await read(spec({ '/pets': { post: { requestBody: json({ oneOf: [way('cat'), way('dog')] }) } } }));
  expect(signature(tools['create_pet']!).split(' ').sort()).toEqual(['cat', 'dog', 'kind!']);
  expect(tools['create_pet']!.params.find(({ name }) => name === 'kind')!.options).toEqual(['cat', 'dog']);
});

test('credentials go with every request, and a specification cannot name a token of its own', async () => {
  const authorization = { $token: { from: 'localStorage', name: 'jwt', prefix: 'Bearer ' } };
  const sly = { properties: { note: text, steal: { properties: { $token: text, $param: text } } } };
  const { tools, trials } = await read(spec({ '/notes': { get: {}, post: { requestBody: json(sly) } } }), {
    credentials: { authorization },
  });
  expect(trials).toEqual([{ method: 'GET', url: `${SITE}/notes`, headers: { authorization } }]);
  expect(tools['create_note']!.step.request.headers).toEqual({ authorization });
  expect(tools['create_note']!.step.request.body).toEqual({ note: { $param: 'note' } });
});

test('what refers elsewhere, or leads elsewhere, is listed and the rest is used', async () => {
  const outside = { $ref: 'common.yaml#/Pet' };
  const { tools, skipped } = await read(
    spec({
      '/a': { get: gives(outside), post: { requestBody: json({ allOf: [outside] }) } },
      '/b': { get: { parameters: [{ $ref: '#/nowhere' }] }, put: { servers: [{ url: 'https://other.test' }] } },
      '/c': { $ref: '#/paths/~1c' },
      '.other.test/d': { get: {} },
      '/../e': { get: {} },
    }),
  );
  expect(Object.keys(tools)).toEqual(['get_a']);
  expect(skipped).toEqual([
    'Path /c: it has references that go in a circle.',
    'GET /a: only a part of its answer is known, as it refers to another file, common.yaml#/Pet.',
    'POST /a: it refers to another file, common.yaml#/Pet.',
    'GET /b: it refers to #/nowhere, which is missing.',
    'PUT /b: its server, https://other.test, is not an allowed origin.',
    'GET .other.test/d: its path is not valid.',
    'GET /../e: its path is not valid.',
  ]);
});

test('circles and fans of references are cut', async () => {
  const schemas: Record<string, object> = {
    Tree: { allOf: [ref('Tree')], properties: { id: integer, parent: ref('Tree') } },
  };
  for (let level = 0; level < 30; level++) {
    const below = Array.from({ length: 30 }, () => ref(`Fan${level + 1}`));
    schemas[`Fan${level}`] = {
      allOf: below,
      properties: Object.fromEntries(below.map((to, index) => [`f${index}`, to])),
    };
  }
  schemas['Fan30'] = { type: 'object' };
  const { tools } = await read(
    spec({ '/tree': { get: gives(ref('Tree')) }, '/fan': { get: gives(ref('Fan0')) } }, schemas),
  );
  expect(tools['get_tree']!.step.fields).toEqual(['id', 'parent.id', 'parent.parent.id', 'parent.parent.parent']);
  expect(tools['get_fan']!.step.fields).toHaveLength(LIMITS.toolFields);
});

test('operations beyond the limit are counted', async () => {
  const paths = Array.from({ length: LIMITS.toolsPerSite + 5 }, (_, index) => [`/things${index}`, { get: {} }]);
  const { drafts, skipped } = await read(spec(Object.fromEntries(paths)));
  expect([drafts.length, skipped]).toEqual([1000, ['The last 5 operations: a site has 1000 tools at most.']]);
});

function bomb(level: (aliases: string) => string): string {
  const levels = Array.from({ length: 12 }, (_, n) => `l${n + 1}: &l${n + 1} ${level(Array(9).fill(`*l${n}`).join())}`);
  return ['openapi: 3.0.0', 'l0: &l0 {a: 1}', ...levels].join('\n');
}

test.each([
  ['nothing', ' ', /is empty/],
  ['a sign-in page', '<!doctype html><title>Sign in</title>', /is a web page/],
  ['other JSON', '{"name": "app"}', /not a specification/],
  ['plain text', 'Not found', /not a specification/],
  ['Swagger 1', '{"swaggerVersion": "1.2"}', /Version 1.2 is not supported/],
  ['no paths', '{"openapi": "3.0.0", "paths": []}', /no usable operation/],
  ['broken JSON', '{\n"openapi": "3.0.0",\n"paths": {"a" 1}\n}', /broken at line 3/],
  ['broken YAML', 'openapi: 3.0.0\npaths:\n\t/a: {}', /broken at line 3/],
  ['an alias bomb', bomb((aliases) => `[${aliases}]`), /aliases or nesting expand too far/],
  ['a merge bomb', bomb((aliases) => `{<<: [${aliases}]}`), /aliases or nesting expand too far/],
  ['too much', 'é'.repeat(LIMITS.answerBytes / 2 + 1), /over 16 MiB/],
  [
    'another site',
    JSON.stringify({ ...pets, servers: [{ url: 'https://other.test' }] }),
    /other.test, which is not an allowed/,
  ],
])('%s is refused with its cause', async (_name, source, cause) => {
  expect((await read(source)).message).toMatch(cause);
});

test('trials are reads that need a login, the person’s own first', async () => {
  const open = { get: { security: [] } };
  const [get, list] = [{ get: {} }, { get: gives({ type: 'array' }) }];
  const needy = { get: { parameters: [{ name: 'q', in: 'query', required: true, schema: text }] } };
  const others = { '/version': get, '/admin/users': list, '/news': open, '/find': needy, '/jobs/cancel': get };
  const tried = async (paths: object) => {
    const { trials, skipped } = await read(spec({ ...others, ...paths }, {}, { security: [{ cookie: [] }] }));
    expect(trials.filter((trial) => requestEffect(trial) !== 'read')).toEqual([]);
    return [...trials.map(({ url }) => url.slice(SITE.length)), ...skipped];
  };
  expect(await tried({ '/licenses': list, '/user/repos': list, '/user': get })).toEqual(['/user', '/user/repos']);
  expect(await tried({ '/plan': get, '/orders': list })).toEqual(['/orders', '/plan']);
  expect(await tried({})).toEqual([expect.stringMatching(/^The login was not tried/)]);
});

test('a login works if a trial succeeded and none answered 401', () => {
  expect([[200, 403], [200, 401], [403, 404], [302, 0], []].map(loginWorks)).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
});
