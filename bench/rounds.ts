const FIXED = process.env['BENCH_ROUNDS'] ? Number(process.env['BENCH_ROUNDS']) : undefined;
if (FIXED !== undefined && !(Number.isInteger(FIXED) && FIXED > 0))
  throw new Error('BENCH_ROUNDS must be a whole number, 1 or more.');

/** A player goes on while it is within one of its allowances, so quick rows get many turns and slow ones few. */
const ALLOWANCES = {
  brief: [
    { turns: 2, ms: 2000 },
    { turns: 7, ms: 500 },
  ],
  usual: [
    { turns: 2, ms: 4000 },
    { turns: 4, ms: 2500 },
    { turns: 22, ms: 1000 },
  ],
  /** For turns whose stage takes far longer to set than their calls do. */
  staged: [{ turns: 13, ms: Infinity }],
  /** For turns that each need a new site. */
  few: [{ turns: 4, ms: Infinity }],
  thorough: [{ turns: 31, ms: Infinity }],
};

export type Pace = keyof typeof ALLOWANCES;

/** The first third of the turns only warms up, and at least one does unless it is the only one. */
function warmUpAmong(turns: number) {
  return Math.min(turns - 1, Math.max(1, Math.floor(turns / 3)));
}

function hasAnotherTurn(taken: number, spentMs: number, pace: Pace) {
  if (FIXED) return taken < 2 || taken - warmUpAmong(taken) < FIXED;
  return ALLOWANCES[pace].some(({ turns, ms }) => taken < turns && spentMs < ms);
}

/** Has the players take turns, and gives each one's samples without those of its warm-up. */
export async function inTurns<Player, Sample>(
  players: readonly Player[],
  play: (player: Player) => Promise<Sample>,
  pace: Pace = 'usual',
) {
  const entries = players.map((player) => ({ player, samples: [] as Sample[], spentMs: 0 }));
  let playing = [...entries];
  while (playing.length) {
    for (const entry of playing) {
      const start = performance.now();
      entry.samples.push(await play(entry.player));
      entry.spentMs += performance.now() - start;
    }
    // Each round starts with another player, so that none always goes first.
    playing.push(playing.shift()!);
    playing = playing.filter(({ samples, spentMs }) => hasAnotherTurn(samples.length, spentMs, pace));
  }
  return entries.map(({ samples }) => samples.slice(warmUpAmong(samples.length)));
}
