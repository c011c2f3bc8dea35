/** In Chrome since 136, and not yet in TypeScript's library. */
interface RegExpConstructor {
  escape(text: string): string;
}
