/** Gives each text a stretch of `words` to itself, so that one mention cannot stand for two. Returns the indexes left without. */
export function unplaced(texts: readonly string[], words: string): number[] {
  const taken = new Uint8Array(words.length);
  const places = new Map<number, number>();

  function claim(index: number, at: number) {
    const text = texts[index];
    if (text === undefined || places.has(index) || at < 0 || !words.startsWith(text, at)) return false;
    if (taken.subarray(at, at + text.length).includes(1)) return false;
    taken.fill(1, at, at + text.length);
    places.set(index, at);
    return true;
  }

  /** Its neighbours on the page are placed with it, before a like text from elsewhere can take their stretch. */
  function claimWithNeighbours(index: number, at: number) {
    if (!claim(index, at)) return;
    for (let next = index + 1; claim(next, places.get(next - 1)! + texts[next - 1]!.length);) next++;
    for (let last = index - 1; claim(last, places.get(last + 1)! - (texts[last]?.length ?? 0));) last--;
  }

  const longestFirst = [...texts.keys()].sort((a, b) => texts[b]!.length - texts[a]!.length);
  for (const index of longestFirst) {
    if (places.has(index)) continue;
    const at = words.indexOf(texts[index]!);
    if (!words.includes(texts[index]!, at + 1)) claimWithNeighbours(index, at);
  }
  for (const index of longestFirst) {
    let at = -1;
    while (!places.has(index) && (at = words.indexOf(texts[index]!, at + 1)) >= 0) claim(index, at);
  }
  return [...texts.keys()].filter((index) => !places.has(index));
}
