// Local storage may be switched off or full. Then values last as long as the page.
const unsaved = new Map<string, string>();

/** A key's name carries the version of its format. */
export type Key = `corazones.${string}.v${number}`;

export function load<T>(key: Key): T | undefined {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function save(key: Key, value: unknown): void {
  const text = JSON.stringify(value ?? null);
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/** Calls back when another tab changes the key. */
export function onChange(key: Key, changed: () => void): void {
  addEventListener("storage", (event) => {
    if (event.key === key || event.key === null) changed();
  });
}
