/** The gateway mostly waits, and runs each piece of code too seldom for V8's defaults, which suit a busy server. */
const FLAGS = [
  // Optimising SQLite's WebAssembly takes 40 MB, which the process never gives back.
  '--no-wasm-tier-up',
  '--no-wasm-dynamic-tiering',
  // A burst of calls would otherwise leave the heap at several times its live size.
  '--semi-space-growth-factor=1',
  '--heap-growing-percent=30',
];

/** Loads the gateway's bundle into a process that is set up for it. */
export async function loadGateway(): Promise<typeof import('../main')> {
  // Not imported, since the other subcommands have no use for it.
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString(FLAGS.join(' '));
  const gateway = await import('../main');
  // A call's code would stay in the interpreter for hundreds of calls. Set after loading, whose code runs only once.
  setFlagsFromString('--always-sparkplug');
  return gateway;
}
