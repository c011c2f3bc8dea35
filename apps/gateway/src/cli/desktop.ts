import { currentDisplay } from '../managed-browser/display';

/** Shows a link or folder to the person. Callers print it too, so a desktop that cannot open it is no failure. */
export async function showOnDesktop(target: string): Promise<void> {
  if (!currentDisplay()) return;
  // Loaded late, since the other subcommands would pay for it at each start.
  const { default: open } = await import('open');
  const opener = await open(target).catch(() => undefined);
  opener?.on('error', () => undefined);
}
