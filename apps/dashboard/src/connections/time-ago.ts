const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

const FORMAT = new Intl.RelativeTimeFormat('en');

export function timeAgo(elapsedMs: number): string {
  const unit = UNITS.find(([, ms]) => elapsedMs >= ms);
  return unit ? FORMAT.format(-Math.floor(elapsedMs / unit[1]), unit[0]) : 'just now';
}
