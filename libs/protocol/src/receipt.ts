import * as z from 'zod';
import { ERROR_CODES } from './refusal';
import { MODES, TAB_STATES } from './vocabulary';

export const RefusalSchema = z.object({ code: z.enum(ERROR_CODES), message: z.string() });

export const PageSummary = z.object({
  title: z.string(),
  url: z.string(),
  links: z.int(),
  buttons: z.int(),
  fields: z.int(),
  /** The page looks like a sign-in form. */
  signIn: z.boolean(),
});
export type PageSummary = z.infer<typeof PageSummary>;

export const SiteStatus = z.object({
  mode: z.enum(MODES),
  origins: z.array(z.string()),
  tab: z.enum(TAB_STATES),
  /** This connection's cards that wait for the person. */
  waiting: z.array(z.string()),
  page: PageSummary.optional(),
});
export type SiteStatus = z.infer<typeof SiteStatus>;

/** Untrusted, already redacted text from the page. */
export const PageText = z.object({
  /** Left out when the text is a list of changes to a page whose title and address are as before. It lacks what the model knows. */
  heading: z.object({ title: z.string().optional(), url: z.string().optional() }).optional(),
  text: z.string(),
});
export type PageText = z.infer<typeof PageText>;

export const FileContent = z.object({ name: z.string(), type: z.string(), base64: z.string() });
export type FileContent = z.infer<typeof FileContent>;

/** What happened, as the extension observed it. */
export const Receipt = z.object({
  refusal: RefusalSchema.optional(),
  /** SiteBridge's own observations, a line each. */
  notes: z.array(z.string()).optional(),
  status: SiteStatus.optional(),
  /** The status of each of a probe's requests: 401 also for a sign-in page, and 0 for no usable answer. */
  tried: z.array(z.int()).optional(),
  page: PageText.optional(),
  /** A picture or a PDF, already masked. */
  file: FileContent.optional(),
});
export type Receipt = z.infer<typeof Receipt>;
