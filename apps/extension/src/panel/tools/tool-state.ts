import { Injectable } from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';
import type { ListedTool } from '@sitebridge/ui';
import { observeKey } from '../../shared/storage-key';
import { ENABLED_TOOLS, OFFERED_TOOLS } from '../../shared/stored';

/** Apart from the panel's view, so that a card or a tab's change does not cost a pass over every tool. */
@Injectable({ providedIn: 'root' })
export class ToolState {
  private readonly offered = toSignal(observeKey(OFFERED_TOOLS));
  private readonly enabled = toSignal(observeKey(ENABLED_TOOLS));

  toolsOf(siteId: string): ListedTool[] {
    const hashes = new Set(this.enabled()?.[siteId]);
    return this.offered()?.[siteId]?.tools.map((tool) => ({ ...tool, enabled: hashes.has(tool.hash) })) ?? [];
  }

  notesOf(siteId: string): readonly string[] {
    return this.offered()?.[siteId]?.notes ?? [];
  }
}
