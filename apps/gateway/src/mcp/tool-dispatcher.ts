import { setImmediate } from 'node:timers/promises';
import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { clip } from '@sitebridge/policy';
import { isRefusal, LIMITS, refuse, type Refusal } from '@sitebridge/protocol';
import {
  refusalResult,
  TOOLS,
  updateResult,
  type Tool,
  type ToolDefinition,
  type ToolResult,
  type Work,
} from '@sitebridge/tools';
import { filter, firstValueFrom, fromEvent, map, race, ReplaySubject } from 'rxjs';
import { ApprovalsService } from '../approvals/approvals.service';
import { TemporaryFiles } from '../files/temporary-files.service';
import { UploadsService } from '../files/uploads.service';
import { INTERNAL_ERROR } from '../http/refusal.filter';
import type { Access } from '../policy/policy-guard';
import { PolicyService } from '../policy/policy.service';
import { SiteToolCalls, type SiteToolPlan } from '../site-tools/site-tool-calls';
import { ConnectionUse } from '../sites/connection-use';
import { ToolLists } from '../sites/tool-lists';
import { Catalog } from '../storage/catalog';
import { ConnectedApps } from './connected-apps';

export interface ToolCall {
  readonly name: string;
  readonly args: unknown;
  readonly access: Access;
  /** What the AI app calls itself. */
  readonly client: string | undefined;
  /** Aborted when the caller cancels or hangs up. */
  readonly signal: AbortSignal;
}

type Errand = (Pick<SiteToolPlan, 'steps'> & Partial<SiteToolPlan>) | Extract<Work, { actionId: string }>;

const CUT_OFF = refuse('access_denied', 'The person removed this connection or its site. Ask them how to go on.');
const CANCELLED = refuse('gateway_offline', 'The call was cancelled before it had an answer.');
const STOPPING = refuse(
  'gateway_offline',
  'The gateway stopped during this call. Once it is back, send the same call again: it joins a change that Chrome still holds.',
);

/** The one way from a tool call, in any revision of the protocol, to a browser. */
@Injectable()
export class ToolDispatcher implements OnModuleDestroy {
  private readonly logger = new Logger('Mcp');
  private readonly stopping$ = new ReplaySubject<Refusal>(1);

  constructor(
    private readonly policy: PolicyService,
    private readonly approvals: ApprovalsService,
    private readonly use: ConnectionUse,
    private readonly catalog: Catalog,
    private readonly uploads: UploadsService,
    private readonly temporary: TemporaryFiles,
    private readonly lists: ToolLists,
    private readonly apps: ConnectedApps,
    private readonly siteTools: SiteToolCalls,
  ) {}

  list({ siteId }: Access): ToolDefinition[] {
    return this.lists.definitionsOf(siteId);
  }

  async call(call: ToolCall): Promise<ToolResult> {
    const named = ({ name }: Tool): boolean => name === call.name;
    const tool = TOOLS.find(named) ?? this.lists.toolsOf(call.access.siteId).find(named);
    if (!tool) {
      const name = JSON.stringify(clip(call.name, LIMITS.nameChars));
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool ${name}. tools/list shows the tools.`);
    }
    const denial = this.policy.check({ ...call.access, tool });
    if (denial) return refusalResult(denial.refusal);
    this.apps.called(call.access, call.client);
    try {
      return await this.use.during(call.access.connectionId, call.client, () => this.perform(tool, call));
    } catch (error) {
      this.logger.error(error);
      return refusalResult(INTERNAL_ERROR);
    }
  }

  /** Waits a turn, so that the refusals are written before the sockets close. */
  async onModuleDestroy(): Promise<void> {
    this.stopping$.next(STOPPING);
    await setImmediate();
  }

  private async perform(tool: Tool, { args, access, client, signal }: ToolCall): Promise<ToolResult> {
    const asked = signal.aborted ? CANCELLED : tool.parse(args);
    if (isRefusal(asked)) return refusalResult(asked);
    if ('query' in asked) return this.siteTools.list(access.siteId, asked.query);
    const work: Errand | ToolResult = 'siteTool' in asked ? this.siteTools.plan(access.siteId, asked) : asked;
    if ('content' in work) return work;
    const files = 'steps' in work ? await this.uploads.filesFor(work.steps) : [];
    if (isRefusal(files)) return refusalResult(files);
    const { connectionId, siteId } = access;
    // Reading files takes time, in which the caller may have gone or lost its access.
    if (signal.aborted || !this.catalog.reaches(connectionId, siteId))
      return refusalResult(signal.aborted ? CANCELLED : CUT_OFF);
    const call = { connectionId, siteId, tool: tool.name, client, files: files.length ? files : undefined };
    const answer = await firstValueFrom(
      race(
        this.stopping$,
        fromEvent(signal, 'abort').pipe(map(() => CANCELLED)),
        this.catalog.changed$.pipe(
          filter(() => !this.catalog.reaches(connectionId, siteId)),
          map(() => CUT_OFF),
        ),
        'steps' in work
          ? this.approvals.run({ ...call, ...work.named }, work.steps)
          : this.approvals.status(call, work.actionId, work.waitSeconds),
      ),
    );
    if (isRefusal(answer)) return refusalResult(answer);
    const notes = [...(answer.notes ?? []), ...this.temporary.save(answer.update)];
    const gateway = answer.update.receipt?.status && {
      toolsets: this.catalog.sites.get(siteId)?.toolsets ?? [],
      apps: this.apps.seenBy(access, client),
    };
    return updateResult(answer.update, notes, gateway);
  }
}
