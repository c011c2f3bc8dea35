import { clip, holdsSecret } from '@sitebridge/policy';
import { LIMITS, refuse, SiteTool, type Refusal } from '@sitebridge/protocol';
import { checkTool, isFields } from '@sitebridge/site-tools';

const CREDENTIAL_HEADER = /^(?:authorization|cookie)$/i;

/** Every header of every request in a tool, wherever the request stands. */
function headersIn(part: unknown): [string, unknown][] {
  if (typeof part !== 'object' || part === null) return [];
  const own = isFields(part) && isFields(part['headers']) ? Object.entries(part['headers']) : [];
  return [...own, ...Object.values(part).flatMap(headersIn)];
}

function judge(content: unknown, origins: readonly string[]): SiteTool | Refusal {
  const { data: tool, error } = SiteTool.safeParse(content);
  if (!tool) {
    const name = isFields(content) && typeof content['name'] === 'string' ? content['name'] : '';
    const [{ path = [], message = '' } = {}] = error.issues;
    const cause = clip([path.join('.'), message].filter(Boolean).join(': '), LIMITS.targetChars);
    return refuse('invalid_input', `The tool ${JSON.stringify(clip(name, LIMITS.nameChars))} is not valid (${cause}).`);
  }
  // A tool is stored, shown and exported, so it may only say where a token comes from.
  const [secret] =
    headersIn(tool.steps).find(
      ([name, value]) => typeof value === 'string' && (CREDENTIAL_HEADER.test(name) || holdsSecret(value)),
    ) ?? [];
  if (secret)
    return refuse(
      'invalid_input',
      `The tool ${tool.name} has a secret in its header ${secret}. Give {"$token": {"from": …, "name": …}} there.`,
    );
  return checkTool(tool, origins) ?? tool;
}

/** The one way into the store, for a draft, an edit and an import alike. */
export function admitTool(content: unknown, origins: readonly string[]): SiteTool | Refusal {
  try {
    return judge(content, origins);
  } catch (error) {
    if (error instanceof RangeError) return refuse('invalid_input', 'A tool is nested too deeply.');
    throw error;
  }
}
