/** Origins typed one a line, or with commas between them. The gateway judges each. */
export function splitOrigins(typed: string): string[] {
  return typed
    .split(/[\n,]/)
    .map((origin) => origin.trim())
    .filter(Boolean);
}
