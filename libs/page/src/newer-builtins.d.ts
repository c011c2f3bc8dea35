interface JSON {
  rawJSON(text: string): unknown;
}

// In every Chrome that the extension supports, and not yet in TypeScript's library.
interface RegExpConstructor {
  escape(text: string): string;
}

interface Uint8ArrayConstructor {
  fromBase64(base64: string): Uint8Array<ArrayBuffer>;
}
