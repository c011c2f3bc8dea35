import { Observable } from 'rxjs';

export interface StorageKey<Value> {
  /** Anything with page content goes in `session`, which never reaches the disk. */
  readonly area: 'local' | 'session';
  readonly name: string;
  readonly initial: Value;
}

export function storageKey<Value>(area: 'local' | 'session', name: string, initial: Value): StorageKey<Value> {
  return { area, name, initial };
}

export async function readKey<Value>({ area, name, initial }: StorageKey<Value>): Promise<Value> {
  const stored = await chrome.storage[area].get(name);
  return (stored[name] as Value | undefined) ?? initial;
}

/** The stored value, and then each change to it. */
export function observeKey<Value>(key: StorageKey<Value>): Observable<Value> {
  return new Observable((subscriber) => {
    let overtaken = false;
    const onChanged = (changes: Record<string, chrome.storage.StorageChange>): void => {
      const change = changes[key.name];
      if (!change) return;
      overtaken = true;
      subscriber.next((change.newValue as Value | undefined) ?? key.initial);
    };
    chrome.storage[key.area].onChanged.addListener(onChanged);
    readKey(key).then(
      (value) => overtaken || subscriber.next(value),
      (error: unknown) => subscriber.error(error),
    );
    return () => chrome.storage[key.area].onChanged.removeListener(onChanged);
  });
}
