import { Database as Sqlite } from 'node-sqlite3-wasm';
import { Statements } from './statements';

test('a statement that failed says why, and works the next time', () => {
  const sqlite = new Sqlite();
  const statements = new Statements(sqlite);
  const insert = (id: number) => statements.run('insert into rows values (?)', [id]);
  sqlite.exec('create table rows (id integer primary key)');
  insert(1);
  expect(() => insert(1)).toThrow(/UNIQUE/);
  insert(2);
  expect(sqlite.all('select id from rows')).toEqual([{ id: 1 }, { id: 2 }]);
  statements.clear();
  sqlite.close();
});
