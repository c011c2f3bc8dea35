// The five tasks for Playwright MCP. A reply after a navigation only names a file, so the scripts ask for what they need.
import { GROUP } from '../../e2e/apps/django/deactivate-users';
import { ISSUE } from '../../e2e/apps/gitea/file-issue';
import { CHANGE } from '../../e2e/apps/node-red/change-constant';
import type { TASKS } from '../../e2e/apps/tasks/all-tasks';
import type { Model } from '../../e2e/apps/tasks/model';
import { firstIn, matchesIn, type Script } from '../../e2e/apps/tasks/task';
import { raised, SAVED } from '../../e2e/apps/vendure/raise-prices';

/** Saves finding a control again on each new page. */
const named = (role: string, name: string) => `role=${role}[name="${name}"]`;
const find = (model: Model, regex: string, maxResults?: number) => model.call('browser_find', { regex, maxResults });
const click = (model: Model, target: string) => model.call('browser_click', { target });
/** With no settling, a reply does not wait for what a script or a request does next. */
const waitFor = (model: Model, text: string) => model.call('browser_wait_for', { text });

/** The ref on the first line of a snapshot that holds `text`. */
function refOf(snapshot: string, text: string) {
  return firstIn(snapshot, new RegExp(`^(?=.*${text}).*\\[ref=(\\w+)\\]`));
}

async function findAndClick(model: Model, text: string) {
  return click(model, refOf(await find(model, text, 1), text));
}

const fileIssue: Script = async (model) => {
  await findAndClick(model, 'New Issue');
  const form = await find(model, '"Title|Create Issue|: (Labels|Assignees)');
  await model.call('browser_type', { target: refOf(form, '"Title'), text: ISSUE.title });
  await click(model, refOf(await click(model, refOf(form, ': Assignees')), `"${ISSUE.assignee}"`));
  await click(model, refOf(await click(model, refOf(form, ': Labels')), `"${ISSUE.label}"`));
  await click(model, refOf(form, 'Create Issue'));
  await waitFor(model, 'Close');
  await findAndClick(model, 'Close Issue');
  await waitFor(model, 'Reopen');
};

const listIssues: Script = async (model) => {
  const pages = matchesIn(await find(model, 'Next'), /link "(\d+)"/).map(([page]) => page);
  const rows = [];
  for (const page of [undefined, ...pages]) {
    if (page) await click(model, named('link', 'Next'));
    // The path to one issue's number leads through the list, four levels above it.
    const path = await find(model, 'link "#', 1);
    const indent = firstIn(path, /^( +) {8}- link "#/);
    const list = await model.call('browser_snapshot', { target: refOf(path, `(?<=^${indent})- `) });
    const issues = matchesIn(list, /link "(.+)".*\n.*\/issues\/\d+\n.*link "(.+)".*\n.*\n.*\n.*link "(#\d+)"/);
    rows.push(...issues.map(([title, label, number]) => [number, title, label]));
  }
  return rows;
};

const raisePrices: Script = async (model) => {
  await findAndClick(model, 'link "Products');
  await waitFor(model, 'variants');
  await findAndClick(model, 'Product variants');
  await waitFor(model, 'SKU-');
  await findAndClick(model, 'per page');
  await findAndClick(model, '50 per page');
  await waitFor(model, '1 - 35');
  const skus = matchesIn(await find(model, 'cell "[0-4]"'), /"(SKU-\d+)"/);
  const paths = matchesIn(await find(model, `"(${skus.join('|')})"`), /\/url: (\S+)/);

  for (const [index, [path]] of paths.entries()) {
    await model.call('browser_navigate', { url: model.startUrl + path });
    await waitFor(model, 'Update');
    const form = await (index ? find(model, 'spinbutton', 1) : find(model, 'spinbutton|"Update"', 2));
    const [[target, price]] = matchesIn(form, /spinbutton \[ref=(\w+)\]: "([\d.]+)"/);
    await model.call('browser_type', { target, text: raised(price!) });
    await click(model, named('button', 'Update'));
    await waitFor(model, SAVED);
  }
};

const changeConstant: Script = async (model) => {
  await findAndClick(model, CHANGE.flow);
  const canvas = await find(model, `${CHANGE.node}|"Deploy"`);
  await model.call('browser_click', { target: refOf(canvas, CHANGE.node), doubleClick: true });
  await waitFor(model, 'Done');
  const editor = await find(model, 'LIMIT =|Done|textbox "Editor');
  const line = firstIn(editor, /: (.*LIMIT = .*)/).replace(/\d+/, String(CHANGE.limit));
  // Monaco has no value to fill. Its caret starts on the line to replace.
  await model.call('browser_press_key', { key: 'Shift+End' });
  await model.call('browser_type', { target: named('textbox', 'Editor content'), text: line, slowly: true });
  await click(model, refOf(editor, 'Done'));
  await click(model, refOf(canvas, '"Deploy"'));
  await waitFor(model, 'Successfully deployed');
};

const deactivateUsers: Script = async (model) => {
  await findAndClick(model, 'link "Users');
  await findAndClick(model, GROUP);
  // One match gives the table's ref. The table's top levels then cost less than ten matches.
  const table = refOf(await find(model, 'link "user', 1), 'table');
  const users = matchesIn(await model.call('browser_snapshot', { target: table, depth: 3 }), /"(user\d+)"/);
  for (const [index, [user]] of users.entries()) {
    await click(model, named('link', user));
    if (!index) await find(model, '"(Active|Save)"');
    const field = { target: named('checkbox', 'Active'), name: 'Active', type: 'checkbox', value: 'false' };
    await model.call('browser_fill_form', { fields: [field] });
    await click(model, named('button', 'Save'));
  }
  await find(model, 'success');
};

export const SCRIPTS: Record<keyof typeof TASKS, Script> = {
  fileIssue,
  listIssues,
  raisePrices,
  changeConstant,
  deactivateUsers,
};
