const COLLECT_EVERY_BYTES = 1024 * 1024;
/** About the garbage that carrying any message leaves. */
const MESSAGE_BYTES = 16 * 1024;

type Collect = (options: { type: 'minor' }) => void;

/** Done on first need, since it would slow the start: once a flag has changed, Node compiles its own modules afresh. */
function tuneEngine(): Collect {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  // The pipe has no hot loop that would repay the optimising compilers' memory, or a larger young heap.
  setFlagsFromString('--no-turbofan --no-maglev --semi-space-growth-factor=1 --expose-gc');
  return process.getBuiltinModule('node:vm').runInNewContext('gc') as Collect;
}

/**
 * Gives a function to tell of each message that was carried. Left alone, V8 lets some 40 MB of spent buffers pile up,
 * in each of the pipes that a person's AI apps keep running.
 */
export function keepMemorySmall(): (bytes: number) => void {
  let collect: Collect | undefined;
  let carried = 0;
  return (bytes) => {
    carried += MESSAGE_BYTES + bytes;
    if (carried < COLLECT_EVERY_BYTES) return;
    carried = 0;
    setImmediate(() => (collect ??= tuneEngine())({ type: 'minor' }));
  };
}
