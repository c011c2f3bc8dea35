const PAUSE_MS = 200;

/** Starts the worker again whenever Chrome stops it, so that an open panel never shows the last words of a dead one. */
export function keepWorkerAwake(): void {
  chrome.runtime.connect().onDisconnect.addListener(() => {
    // Reading it tells Chrome that the disconnection was expected.
    void chrome.runtime.lastError;
    setTimeout(keepWorkerAwake, PAUSE_MS);
  });
}
