const FIRST_PAUSE_MS = 10;
const LAST_PAUSE_MS = 200;

/** Looks again and again until `done` or time is up, and gives the last look. Only for work that changes nothing. */
export async function until<Value>(
  look: () => Promise<Value>,
  done: (value: Value) => boolean,
  patienceMs: number,
): Promise<Value> {
  const deadline = performance.now() + patienceMs;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(LAST_PAUSE_MS, 2 * pause)) {
    const value = await look();
    if (done(value) || performance.now() >= deadline) return value;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
