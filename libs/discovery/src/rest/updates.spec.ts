import { constant, NUMBER, seen, signature, SITE, TEXT, toolsOf } from './testing/seen';

const user = { id: 1, name: 'Ann', role: 'admin', group: { id: 2, name: 'G' }, labels: [{ id: 3 }], lock_version: 4 };
const detail = seen('GET /users/{id}', { got: { data: user } });

test('a PATCH sends the changes and the version', () => {
  const { update_user } = toolsOf(
    detail,
    seen('PATCH /users/{id}', { sent: { name: 'Bo', role: 'x', lock_version: 4 } }),
  );
  expect(signature(update_user!)).toBe('id! lock_version name role');
  expect(update_user!.step).toMatchObject({ sends: 'changes', keep: ['lock_version'], read: { at: 'data' } });
});

test('a PATCH of one nested field keeps its siblings', () => {
  const sent = { name: 'Ann', address: { city: 'Oslo', zip: '1' } };
  const { update_user } = toolsOf(
    seen('GET /users/{id}', { got: { id: 1, ...sent } }),
    seen('PATCH /users/{id}', { sent }),
  );
  expect(update_user!.step.keep).toEqual(['address.city', 'address.zip']);
});

test('a PUT sends the record, finds ids in related records, and requires what it cannot find', () => {
  const sent = { user: { name: 'Bo', group_id: 2, label_ids: [3], lock_version: 4, nickname: 'b' } };
  const { update_user } = toolsOf(detail, seen('PUT /users/{id}', { sent }));
  expect(signature(update_user!)).toBe('id! group_id=group.id label_ids=labels.id name nickname!');
  expect(update_user!.step).toMatchObject({
    sends: 'record',
    write: { body: { user: { $record: true } } },
    omit: ['group', 'id', 'labels', 'role'],
  });
});

test('a field that had one value in every sample is not forced on other records', () => {
  for (const method of ['PUT', 'PATCH']) {
    const write = seen(`${method} /users/{id}`, { sent: { name: 'Bo' }, also: { role: constant('guest') } });
    const { update_user } = toolsOf(detail, write);
    expect(signature(update_user!)).toBe('id! name role');
    expect(JSON.stringify(update_user)).not.toContain('guest');
  }
});

test('a form that stands for a PUT keeps every field, beside its token', () => {
  const token = { from: 'field', name: '_token' } as const;
  const also = { _method: constant('put'), _token: { ...TEXT, token }, 'user[name]': TEXT, 'user[group_id]': NUMBER };
  const { step } = toolsOf(detail, seen('POST /users/{id}', { also, encoding: 'form' }))['update_user']!;
  expect(step).toMatchObject({ sends: 'changes', keep: ['group_id', 'name'] });
  expect(step.write.body).toMatchObject({
    _method: 'put',
    _token: { $token: token },
    'user[name]': { $param: 'name' },
  });
});

test('with no detail, the list finds the record, unless the address may hold its number', () => {
  const write = seen('PUT /users/{id}', { sent: { name: 'Bo' } });
  const { update_user } = toolsOf(seen('GET /users', { got: [user] }), write);
  expect(update_user!.step).toMatchObject({ keys: ['id'], read: { request: { url: `${SITE}/users` } } });
  expect(update_user!.params[0]!.lookup).toMatchObject({ id: 'id', name: 'name' });
  expect(toolsOf(seen('GET /users', { got: [{ ...user, number: 7 }] }), write)['update_user']!.step.do).toBe('fetch');
});

test('an id in the body finds the record', () => {
  const { update_user } = toolsOf(detail, seen('POST /users/update', { sent: { id: 1, name: 'Bo' } }));
  expect(signature(update_user!)).toBe('id! name');
  expect(update_user!.step).toMatchObject({ keys: ['id'], read: { request: { url: `${SITE}/users/{id}` } } });
});

test('a PUT with no read requires every field', () => {
  const { update_user } = toolsOf(
    seen('PUT /users/{id}', { sent: { name: 'Bo' }, also: { bio: { ...TEXT, optional: true } } }),
  );
  expect([update_user!.step.do, signature(update_user!)]).toEqual(['fetch', 'id! bio! name!']);
});

test('a POST that creates or commands is no update', () => {
  const tools = toolsOf(
    detail,
    seen('GET /users', { got: [user] }),
    seen('POST /users', { sent: { id: 9, name: 'Bo' } }),
    seen('POST /users/{id}', { sent: { message: 'Hi', urgent: true, name: 'x' } }),
  );
  expect(Object.values(tools).map(({ step }) => step.do)).toEqual(['fetch', 'fetch', 'fetch', 'fetch']);
});

const flows = [
  { id: 'a', type: 'tab', label: 'Garage' },
  { id: 'b', type: 'function', z: 'a', name: 'Limit', func: 'a\nb', wires: [['c']], credentials: {} },
];

test('a write that takes a whole answer back changes one item of it', () => {
  const document = { flows, rev: 'r' };
  const headers = { 'Api-Version': constant('v2') };
  const tools = toolsOf(
    seen('GET /flows', { got: document, headers }),
    seen('POST /flows', { sent: document, headers }),
  );
  expect(Object.keys(tools)).toEqual(['list_flows', 'update_flow']);
  expect(signature(tools['update_flow']!)).toBe('id! func label name type wires z');
  expect(tools['update_flow']!.step).toMatchObject({
    ...{ sends: 'document', keys: ['id'], read: { at: 'flows' } },
    write: { body: { $record: true }, headers: { 'Api-Version': 'v2' } },
  });
});

test('one page of a list is never sent back as the whole', () => {
  const tools = toolsOf(seen('GET /flows', { got: flows, linksOn: true }), seen('PUT /flows', { sent: flows }));
  expect(tools['update_flows']!.step.do).toBe('fetch');
});

test('each list in a whole configuration is read and changed by itself, and a secret beside it is no parameter', () => {
  const [folders, devices] = [[{ id: 'a', label: 'A' }], [{ deviceID: 'b', name: 'B' }]];
  const config = { version: 3, folders, devices, rules: [{ allow: true }], gui: { apiKey: 'k' } };
  const tools = toolsOf(seen('GET /config', { got: config }), seen('PUT /config', { sent: config }));
  expect(Object.keys(tools).slice(2)).toEqual(['list_devices', 'update_device', 'list_folders', 'update_folder']);
  expect(tools['list_folders']!.step).toMatchObject({ at: 'folders', shown: ['id', 'label'] });
  expect(signature(tools['update_device']!)).toBe('deviceID! name');
  expect(tools['update_device']!.step).toMatchObject({ sends: 'document', read: { at: 'devices' } });
  expect(JSON.stringify(tools)).not.toContain('apiKey');
  expect(toolsOf(seen('PUT /config', { sent: config }))).toEqual({});

  const partial = toolsOf(seen('GET /config', { got: config }), seen('PUT /config', { sent: { folders } }));
  expect(Object.keys(partial)).not.toContain('update_folder');
});

test("what a page's script adds inside a record is no parameter", () => {
  const { update_user } = toolsOf(
    seen('GET /users/{id}', { got: { id: 1, mail: { hosts: ['a'] } } }),
    seen('PUT /users/{id}', { sent: { mail: { hosts: ['a'], _hostsText: 'a' } } }),
  );
  expect(signature(update_user!)).toBe('id! mail.hosts');
});
