import { refuse, type PanelCommand, type Refusal } from '@sitebridge/protocol';

export async function sendCommand(command: PanelCommand): Promise<Refusal | null> {
  try {
    return (await chrome.runtime.sendMessage<PanelCommand, Refusal | null | undefined>(command)) ?? null;
  } catch {
    return refuse(
      'internal_error',
      'The extension did not answer. Try again, or reload SiteBridge at chrome://extensions.',
    );
  }
}
