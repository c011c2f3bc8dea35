import open from 'open';
import { currentDisplay } from '../managed-browser/display';

/** Shows a link or folder to the person. Callers print it too, so a desktop that cannot open it is no failure. */
export async function showOnDesktop(target: string): Promise<void> {
  if (!currentDisplay()) return;
  const opener = await open(target).catch(() => undefined);
  opener?.on('error', () => undefined);
}
