import { expect } from '@playwright/test';
import { act, click, find, runTool, waitFor } from '../tasks/act';
import { firstIn, matchesIn, TYPED, type Task } from '../tasks/task';
import { NodeRed, type FlowNode } from './node-red';

export const CHANGE = { flow: 'Garage', node: 'Garage limit 3', limit: 75 };

/** A deploy also writes each node's defaults, which change nothing that it does. */
function behaviourOf(nodes: FlowNode[]) {
  return Object.fromEntries(nodes.map(({ id, name, func, wires }) => [id, { name, func, wires }]));
}

export const changeConstant: Task<NodeRed> = {
  name: 'Node-RED: change one constant in a function node, and deploy',
  start: NodeRed.start,

  async check(app, perform) {
    const before = await app.nodes();
    await perform();
    const func = `const LIMIT = ${CHANGE.limit};\nmsg.alarm = msg.payload > LIMIT;\nreturn msg;`;
    const wanted = before.map((node) => (node.name === CHANGE.node ? { ...node, func } : node));
    expect(wanted).not.toEqual(before);
    expect(behaviourOf(await app.nodes())).toEqual(behaviourOf(wanted));
  },

  async withSiteBridge(model) {
    await model.call('read_page', { find: `${CHANGE.flow}|Deploy` });
    await act(model, click(`link "${CHANGE.flow}"`), find(CHANGE.node));
    const editor = await act(model, click(`text "${CHANGE.node}"`, 'double'), waitFor('LIMIT ='), find('LIMIT =|Done'));
    const old = firstIn(editor, /(LIMIT = \d+)/);
    await act(
      model,
      { do: 'replace', target: 'textbox "Code editor"', find: old, value: `LIMIT = ${CHANGE.limit}` },
      click('button "Done"'),
      click('link "Deploy"'),
      waitFor('deployed'),
      find('deployed'),
    );
  },

  /** The editor asks for the flows only as it loads, and shows how they are saved only by a deploy. */
  async learn(tab) {
    await tab.reload();
    await tab.locator('[id="Boiler-log-1"]').dblclick();
    await tab.locator('#node-input-name').fill(`Count each ${TYPED}`);
    await tab.getByRole('button', { name: 'Done' }).click();
    await tab.locator('#red-ui-header-button-deploy:not(.disabled)').click();
    await expect(tab.getByText('Successfully deployed')).toBeVisible();
  },

  tools: { reading: ['list_flows'], writing: ['update_flow'] },

  async withSiteTools(model) {
    await model.call('list_site_tools', { query: 'list update flow func' });
    const table = await runTool(model, 'list_flows', { where: [`name = ${CHANGE.node}`], fields: ['id', 'func'] });
    const [[id, func]] = matchesIn(table, /^(.+)\|(".+")$/);
    await runTool(model, 'update_flow', { id, func: JSON.parse(func!).replace(/(?<=LIMIT = )\d+/, CHANGE.limit) });
  },
};
