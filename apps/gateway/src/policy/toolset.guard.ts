import { HttpStatus, Injectable } from '@nestjs/common';
import { refuse, type Refusal, type Toolset } from '@sitebridge/protocol';
import { TOOLS, type Tool, type ToolDefinition } from '@sitebridge/tools';
import type { Access, PolicyGuard } from './policy-guard';

const ENABLED: readonly Toolset[] = ['core'];

function isEnabled({ toolset }: Tool): boolean {
  return ENABLED.includes(toolset);
}

/** What `tools/list` shows: exactly the tools that the guard lets through. */
export const LISTED_TOOLS: ToolDefinition[] = TOOLS.filter(isEnabled).map(({ definition }) => definition);

@Injectable()
export class ToolsetGuard implements PolicyGuard {
  readonly status = HttpStatus.FORBIDDEN;

  check({ tool }: Access): Refusal | undefined {
    if (!tool || isEnabled(tool)) return undefined;
    return refuse('access_denied', `The ${tool.toolset} tools are off for this site. Use the listed tools.`);
  }
}
