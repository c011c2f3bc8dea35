// Gathers the CPU samples of a trace. A trace is of whole processes, so it holds other tabs' and origins' too.

const SAMPLES_KEPT = 1_000_000;
const ITEMS_KEPT = 200_000;

export interface CallFrame {
  readonly functionName?: string;
  /** 0 for the browser's own code. */
  readonly scriptId?: number | string;
  readonly url?: string;
  /** From 0. */
  readonly lineNumber?: number;
  readonly columnNumber?: number;
}

export interface CallNode {
  readonly id: number;
  readonly parent?: number;
  readonly callFrame: CallFrame;
}

/** Times are in microseconds. */
export interface TraceEvent {
  readonly name: string;
  readonly ph?: string;
  readonly pid: number;
  readonly tid: number;
  readonly ts: number;
  readonly dur?: number;
  readonly id?: string;
  readonly args?: {
    readonly data?: {
      readonly isolate?: string;
      readonly frame?: string;
      readonly startTime?: number;
      readonly timeDeltas?: readonly number[];
      readonly cpuProfile?: { readonly nodes?: readonly CallNode[]; readonly samples?: readonly number[] };
    };
  };
}

/** A stretch of a thread's time that went to one frame's code. */
export interface Stint {
  readonly frame: string;
  readonly from: number;
  readonly to: number;
}

export interface Profile {
  thread: string;
  start: number;
  readonly nodes: Map<number, CallNode>;
  /** The node that was running, and the time since the sample before. */
  readonly samples: number[];
  readonly deltas: number[];
}

export class Trace {
  /** Some of it did not fit. */
  isCut = false;
  /** A thread kept code that the sampler does not know. */
  missesLoops = false;
  readonly #profiles = new Map<string, Profile>();
  readonly #threads = new Map<string, string>();
  readonly #stints = new Map<string, Stint[]>();
  #samples = 0;
  #items = 0;

  /** Only the last `windowMs` of each thread count. Before that, sampling was still being set up. */
  constructor(readonly windowMs = Infinity) {}

  add(event: TraceEvent): void {
    const { name, ph, pid, tid, ts, dur, args: { data = {} } = {} } = event;
    const thread = `${pid} ${tid}`;
    if (data.isolate) this.#threads.set(data.isolate, thread);
    if (name === 'Profile') Object.assign(this.#profile(event), { thread, start: data.startTime ?? ts });
    else if (name === 'ProfileChunk') this.#addChunk(event);
    // A call that the trace's end cut short has a beginning only.
    else if (data.frame && (ph === 'B' || dur) && this.#hasRoom(0, 1)) {
      const stints = this.#stints.get(thread) ?? [];
      stints.push({ frame: data.frame, from: ts, to: ts + (dur ?? Infinity) });
      this.#stints.set(thread, stints);
    }
  }

  /** The debugger writes an isolate's id in hexadecimal, and a trace in decimal. */
  of(isolateId: string): { readonly profile: Profile; readonly stints: readonly Stint[] } | undefined {
    const thread = this.#threads.get(BigInt(`0x${isolateId}`).toString());
    const profile = [...this.#profiles.values()].find((candidate) => candidate.thread === thread);
    return profile && { profile, stints: this.#stints.get(profile.thread) ?? [] };
  }

  /** Chunks come from the sampler's own thread, so only their id ties them to the thread that was sampled. */
  #profile({ pid, id }: TraceEvent): Profile {
    const key = `${pid} ${id}`;
    const profile = this.#profiles.get(key) ?? { thread: '', start: 0, nodes: new Map(), samples: [], deltas: [] };
    this.#profiles.set(key, profile);
    return profile;
  }

  #addChunk(event: TraceEvent): void {
    const { cpuProfile: { nodes = [], samples = [] } = {}, timeDeltas = [] } = event.args?.data ?? {};
    if (!this.#hasRoom(samples.length, nodes.length)) return;
    const profile = this.#profile(event);
    for (const node of nodes) profile.nodes.set(node.id, node);
    samples.forEach((sample, index) => (profile.samples.push(sample), profile.deltas.push(timeDeltas[index] ?? 0)));
  }

  #hasRoom(samples: number, items: number): boolean {
    this.isCut ||= (this.#samples += samples) > SAMPLES_KEPT || (this.#items += items) > ITEMS_KEPT;
    return !this.isCut;
  }
}
