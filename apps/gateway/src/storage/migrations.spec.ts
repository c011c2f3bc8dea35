import { mkdirSync } from 'node:fs';
import { Database as Sqlite } from 'node-sqlite3-wasm';
import { reading } from '../testing/sample-tools';
import { afterThisTest, temporaryFolder } from '../testing/test-gateway';
import { Catalog } from './catalog';
import { DATABASE_FILE, openDatabase, type Database } from './database';
import { MIGRATIONS } from './migrations';
import { ToolStore } from './tool-store';

test('a site from the first version of the database is kept, with nothing switched on, and can be given tools', async () => {
  const folder = temporaryFolder();
  mkdirSync(folder.path);
  const first = new Sqlite(folder.file(DATABASE_FILE));
  first.exec(`${MIGRATIONS[0]}
    insert into browsers values ('b1', 'Chrome', 'key', 0, 1);
    insert into sites values ('s1', 'Mail', 'https://mail.example/', '["https://mail.example"]', 'b1', 1, 1, 2);
    pragma user_version = 1`);
  first.close();

  const database = openDatabase(folder) as Database;
  afterThisTest(() => database.close());
  const catalog = new Catalog(database);
  await catalog.onModuleInit();
  expect([...catalog.sites.values()]).toMatchObject([
    { name: 'Mail', browserId: 'b1', ready: true, toolsets: [], enabledTools: [] },
  ]);

  const stored = { key: 'k', tool: reading('list_mail'), hash: 'h', edited: true, pinned: true };
  await new ToolStore(database, catalog).revise('s1', ({ tools }) => tools.set('k', stored));
  const reopened = new ToolStore(database, catalog);
  await reopened.onModuleInit();
  expect(reopened.toolsOf('s1')).toEqual([{ ...stored, enabled: false }]);
  await database.deleteFrom('sites').execute();
  expect(await database.selectFrom('siteTools').selectAll().execute()).toEqual([]);
});
