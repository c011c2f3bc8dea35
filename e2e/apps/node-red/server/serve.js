// Serves Node-RED's editor from the current folder, and prints its address. The one argument is admin's password.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import RED from 'node-red';

const [password] = process.argv.slice(2);
const ADMIN = { username: 'admin', permissions: '*' };

/** A timer, a function that compares with a limit, and a log. */
function chain(flow, number) {
  const node = (name, type, x, next, fields) => ({
    id: `${flow}-${name}-${number}`,
    z: flow,
    type,
    name: `${flow} ${name} ${number}`,
    x,
    y: number * 70,
    wires: next ? [[`${flow}-${next}-${number}`]] : [],
    ...fields,
  });
  const func = `const LIMIT = ${number * 20};\nmsg.alarm = msg.payload > LIMIT;\nreturn msg;`;
  return [
    node('poll', 'inject', 140, 'limit', { repeat: '3600', payloadType: 'date', props: [{ p: 'payload' }] }),
    node('limit', 'function', 340, 'log', { func, outputs: 1 }),
    node('log', 'debug', 540, undefined, { active: true }),
  ];
}

const flows = ['Boiler', 'Garage', 'Garden'].flatMap((flow) => [
  { id: flow, type: 'tab', label: flow },
  ...[1, 2, 3, 4].flatMap((number) => chain(flow, number)),
]);
writeFileSync('flows.json', JSON.stringify(flows));

const server = createServer((request, response) => RED.httpAdmin(request, response));
RED.init(server, {
  userDir: process.cwd(),
  flowFile: 'flows.json',
  httpAdminRoot: '/',
  httpNodeRoot: false,
  credentialSecret: false,
  adminAuth: {
    type: 'credentials',
    users: async (name) => (name === ADMIN.username ? ADMIN : null),
    authenticate: async (name, given) => (name === ADMIN.username && given === password ? ADMIN : null),
  },
  telemetry: { enabled: false, updateNotification: false },
  diagnostics: { enabled: false },
  externalModules: { palette: { allowInstall: false, allowUpload: false }, modules: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] }, projects: { enabled: false } },
  logging: { console: { level: 'warn' } },
});
await Promise.all([once(RED.events, 'flows:started'), RED.start()]);
await once(server.listen(0, '127.0.0.1'), 'listening');
console.log(`http://127.0.0.1:${server.address().port}`);
