import type { Page } from '@playwright/test';

/** A real web application, seeded and served on loopback for one test. */
export interface Application {
  readonly name: string;
  readonly url: string;
  /** What the person does in the site's tab. */
  signIn(tab: Page): Promise<void>;
  /** By name, what no AI app may learn, as it stands in `tab` and on the server now. */
  secrets(tab: Page): Promise<Record<string, string>>;
  stop(): Promise<void>;
}
