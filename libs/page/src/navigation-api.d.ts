/** The part of the Navigation API that is used here. TypeScript's library has only its history entries. */
declare const navigation: {
  readonly currentEntry: NavigationHistoryEntry | null;
  entries(): NavigationHistoryEntry[];
  addEventListener(
    type: 'navigate',
    listener: (event: Event & { destination: { sameDocument: boolean } }) => void,
  ): void;
};
