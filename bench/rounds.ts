const FIXED = process.env['BENCH_ROUNDS'] ? Number(process.env['BENCH_ROUNDS']) : undefined;
if (FIXED !== undefined && !(Number.isInteger(FIXED) && FIXED > 0))
  throw new Error('BENCH_ROUNDS must be a whole number, 1 or more.');

/** A contender plays on while one of these holds, so quick rows get many turns and slow ones few. */
const ALLOWANCES = [
  { turns: 2, ms: 4000 },
  { turns: 4, ms: 2500 },
  { turns: 22, ms: 1000 },
];

/** The first third of the turns only warms up, and at least one does unless it is the only one. */
function warmUpAmong(turns: number) {
  return Math.min(turns - 1, Math.max(1, Math.floor(turns / 3)));
}

export function hasAnotherTurn(taken: number, spentMs: number) {
  if (FIXED) return taken < 2 || taken - warmUpAmong(taken) < FIXED;
  return ALLOWANCES.some(({ turns, ms }) => taken < turns && spentMs < ms);
}

export function withoutWarmUp<Sample>(samples: Sample[]) {
  return samples.slice(warmUpAmong(samples.length));
}
