import { HttpStatus, Injectable } from '@nestjs/common';
import { refuse, SWITCH_LABELS, type Refusal } from '@sitebridge/protocol';
import { ToolLists } from '../sites/tool-lists';
import type { Access, PolicyGuard } from './policy-guard';

@Injectable()
export class ToolsetGuard implements PolicyGuard {
  readonly status = HttpStatus.FORBIDDEN;

  constructor(private readonly lists: ToolLists) {}

  check({ tool, siteId }: Access): Refusal | undefined {
    if (!tool || tool.toolset === 'core' || this.lists.toolsOf(siteId).includes(tool)) return undefined;
    return refuse(
      'access_denied',
      `${tool.name} is off for this site. Only the person can switch "${SWITCH_LABELS[tool.toolset]}" on, in the side panel.`,
    );
  }
}
