import { activityOf } from './activity';
import { Trace, type TraceEvent } from './trace';

const NODES = [
  { id: 1, callFrame: { functionName: '(root)', scriptId: 0 } },
  { id: 2, parent: 1, callFrame: { functionName: '(idle)', scriptId: 0 } },
  { id: 3, parent: 1, callFrame: { functionName: '(garbage collector)', scriptId: 0 } },
  { id: 4, parent: 1, callFrame: { functionName: 'ours', scriptId: 7, url: 'https://app.test/a.js' } },
  { id: 5, parent: 4, callFrame: { functionName: 'querySelector', scriptId: 0 } },
  { id: 6, parent: 4, callFrame: { functionName: 'hook', scriptId: 8, url: 'chrome-extension://x/a.js' } },
];
const OWN = { isolateId: 'ff', frames: new Set(['top']), scripts: new Set(['7']) };

/** One sample a millisecond, from 1 ms on. */
function thread(pid: number, isolate: string, samples: number[]): TraceEvent[] {
  const data = { cpuProfile: { nodes: NODES, samples }, timeDeltas: samples.map(() => 1_000) };
  return [
    { name: 'ProfileChunk', pid, tid: 99, ts: 0, id: '0x1', args: { data } },
    { name: 'Profile', pid, tid: 1, ts: 0, id: '0x1', args: { data: { startTime: 0 } } },
    { name: 'ScriptCatchup', pid, tid: 1, ts: 0, args: { data: { isolate } } },
  ];
}

function traceOf(events: TraceEvent[]): Trace {
  const trace = new Trace();
  for (const event of events) trace.add(event);
  return trace;
}

test("the browser's functions count for their caller, and an extension's for nobody", () => {
  const activity = activityOf(traceOf(thread(1, '255', [4, 5, 6, 2, 3, 2])), OWN);
  expect(activity?.time).toEqual({ scripts: 2, other: 1, idle: 1, garbage: 1 });
  expect(activity?.functions).toEqual([{ frame: NODES[3]!.callFrame, ms: 2 }]);
});

test('the same script id in another process is not ours', () => {
  const trace = traceOf([...thread(2, '17', [4, 4, 4]), ...thread(1, '255', [2, 2, 2])]);
  expect(activityOf(trace, OWN)?.functions).toEqual([]);
});

test('our script is not ours while it runs for another frame', () => {
  const call = { name: 'FunctionCall', pid: 1, tid: 1, ts: 1_500, dur: 2_000, args: { data: { frame: 'other' } } };
  expect(activityOf(traceOf([call, ...thread(1, '255', [4, 4, 4, 4, 2])]), OWN)?.time).toMatchObject({
    scripts: 2,
    other: 2,
  });
});

test('a trace that is too large is cut, and says so', () => {
  const trace = traceOf(thread(1, '255', Array(1_000_001).fill(4)));
  expect([trace.isCut, activityOf(trace, OWN)]).toEqual([true, undefined]);
});
