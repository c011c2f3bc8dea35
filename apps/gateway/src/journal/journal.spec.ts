import { Database } from '../storage/database';
import { TestGateway } from '../testing/test-gateway';
import { JOURNAL_ROWS, JournalService } from './journal.service';

test('the journal keeps its newest rows, and writes the last ones as the gateway closes', async () => {
  const gateway = await TestGateway.start();
  const journal = gateway.running.app.get(JournalService);
  const who = { at: 0, siteId: 's', connectionId: 'c', browserId: 'b', client: null, tool: 'read_page' };
  const what = { effect: 'read', decision: 'free', state: 'completed', errorCode: null, expiresAt: null } as const;
  for (let index = 0; index <= JOURNAL_ROWS; index++) journal.record({ id: `a${index}`, ...who, ...what });
  await gateway.restart();
  const rows = await gateway.running.app.get(Database).selectFrom('journal').select('id').execute();
  expect(rows).toHaveLength(JOURNAL_ROWS);
  expect(await gateway.running.app.get(JournalService).find('a0')).toBeUndefined();
});
