import { refuse } from '@sitebridge/protocol';
import { CommandFailure, type Terminal } from '../cli/terminal';
import { ChromePage } from '../managed-browser/chrome-page';
import type { DevToolsPipe } from '../managed-browser/devtools-pipe';
import { ACCOUNT } from './practice-pages';
import type { PracticeSite } from './practice-site';
import type { ScriptedApp } from './scripted-app';

const FILL = { target: 'textbox "Banner"', value: 'New ferns arrive on Friday' };
const SAVE = { target: 'button "Save"' };

export interface Stage {
  readonly shop: PracticeSite;
  readonly app: ScriptedApp;
  readonly terminal: Terminal;
}

/** Plays the person where there is no window for one. It goes past SiteBridge, which never types a password. */
export async function signInUnattended(pipe: DevToolsPipe, shop: PracticeSite): Promise<void> {
  const tab = await ChromePage.tab(pipe, shop.url);
  await tab.run((account) => {
    for (const input of document.querySelectorAll('input')) input.value = account[input.name as keyof typeof account];
    document.querySelector('form')?.requestSubmit();
  }, ACCOUNT);
}

async function read({ app, terminal }: Stage): Promise<void> {
  terminal.say('', 'A scripted MCP client now plays the AI app. Reading needs no approval:');
  const outline = await app.call('read_page');
  if (!outline.includes(SAVE.target)) {
    throw new CommandFailure(refuse('internal_error', 'The shop could not be read. Run `sitebridge doctor`.'));
  }
}

function report({ shop: { saves, settings }, terminal }: Stage): void {
  const seen = saves ? 'saved the form' : 'saw no change';
  terminal.say('', `The shop's server ${seen}. Its banner is ${JSON.stringify(settings.banner)}.`);
}

export async function tourWithPerson(stage: Stage): Promise<void> {
  const { app, terminal } = stage;
  await read(stage);
  terminal.say('', "It proposes a new banner. Approve or decline in Chrome's side panel.");
  if ((await app.call('fill_field', FILL, true)).startsWith('completed')) {
    terminal.say('', 'Saving the form needs an approval of its own.');
    await app.call('click', SAVE, true);
  }
  report(stage);
}

export async function tourUnattended(stage: Stage): Promise<void> {
  const { shop, app, terminal } = stage;
  await read(stage);
  terminal.say('', 'It proposes a new banner, and to save the form. Both are held for approval:');
  const answers = [await app.call('fill_field', FILL), await app.call('click', SAVE)];
  report(stage);
  if (shop.saves || !answers.every((answer) => answer.startsWith('approval_required'))) {
    throw new CommandFailure(refuse('internal_error', 'The change was not held for approval. Please report this.'));
  }
  terminal.say("Only a person can approve, in Chrome's side panel. Run the demo on a desktop to try that.");
}
