import type { CallFrame, CallNode, Stint, Trace } from './trace';

/** What may be told of one thread. */
export interface OwnThread {
  readonly isolateId: string;
  /** The allowed documents that run on it. A worker has none. */
  readonly frames: ReadonlySet<string>;
  /** Their scripts' ids, which mean something else on each thread. */
  readonly scripts: ReadonlySet<string>;
}

export interface ActiveFunction {
  readonly frame: CallFrame;
  /** Its own time, with that of the browser's functions that it called. */
  ms: number;
}

/** In milliseconds. `other` is the browser's own work, and code that is not the page's. */
export interface ThreadActivity {
  readonly time: Readonly<Record<'scripts' | 'garbage' | 'idle' | 'other', number>>;
  readonly total: number;
  readonly functions: readonly ActiveFunction[];
}

const STATES: Readonly<Record<string, 'idle' | 'garbage'>> = { '(idle)': 'idle', '(garbage collector)': 'garbage' };

/** The browser's functions and code with no address count for whichever script called them. */
function scriptFrame(nodes: ReadonlyMap<number, CallNode>, id: number): CallFrame | undefined {
  let node = nodes.get(id);
  while (node && !node.callFrame.url) node = nodes.get(node.parent ?? -1);
  return node?.callFrame;
}

/** For times that only go forward. */
function coverTest(stints: readonly Stint[]): (time: number) => boolean {
  const waiting = [...stints].sort((a, b) => b.from - a.from);
  let until = -Infinity;
  return (time) => {
    while ((waiting.at(-1)?.from ?? Infinity) <= time) until = Math.max(until, waiting.pop()?.to ?? until);
    return time <= until;
  };
}

export function activityOf(trace: Trace, { isolateId, frames, scripts }: OwnThread): ThreadActivity | undefined {
  const { profile, stints = [] } = trace.of(isolateId) ?? {};
  if (!profile?.samples.length) return undefined;
  // Documents on one thread share a script that they both load, id and all.
  const isForeign = coverTest(frames.size ? stints.filter(({ frame }) => !frames.has(frame)) : []);
  const time = { scripts: 0, garbage: 0, idle: 0, other: 0 };
  const byNode = new Map<number, number>();
  const from = profile.deltas.reduce((sum, delta) => sum + delta, profile.start) - 1_000 * trace.windowMs;
  let now = profile.start;
  profile.samples.forEach((id, index) => {
    now += profile.deltas[index] ?? 0;
    if (now < from) return;
    const ms = (profile.deltas[index + 1] ?? 0) / 1_000;
    if (isForeign(now)) time.other += ms;
    else byNode.set(id, (byNode.get(id) ?? 0) + ms);
  });
  const functions = new Map<string, ActiveFunction>();
  for (const [id, ms] of byNode) {
    const frame = scriptFrame(profile.nodes, id);
    if (!frame || !scripts.has(String(frame.scriptId))) {
      time[STATES[profile.nodes.get(id)?.callFrame.functionName ?? ''] ?? 'other'] += ms;
      continue;
    }
    const key = [frame.scriptId, frame.lineNumber, frame.columnNumber].join();
    functions.set(key, { frame, ms: ms + (functions.get(key)?.ms ?? 0) });
    time.scripts += ms;
  }
  const total = time.scripts + time.garbage + time.idle + time.other;
  return total > 0 ? { time, total, functions: [...functions.values()].sort((a, b) => b.ms - a.ms) } : undefined;
}

export function percent(share: number): string {
  return share > 0 && share < 0.005 ? '<1%' : `${Math.round(100 * share)}%`;
}

export function threadText({ time, total }: ThreadActivity): string {
  const share = (ms: number): string => percent(ms / total);
  return `${Math.round(total)}ms: scripts ${share(time.scripts)}, garbage collection ${share(time.garbage)}, other work ${share(time.other)}, idle ${share(time.idle)}`;
}
