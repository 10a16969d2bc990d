// What a tab remembers over a reload. A browser may refuse that or be out of room, and no work depends on it.

export function recall<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(`polyburr ${key}`) ?? "") as Value;
  } catch {
    return undefined;
  }
}

/** Without a value, forgets. */
export function remember(key: string, value?: unknown): void {
  try {
    sessionStorage.removeItem(`polyburr ${key}`);
    if (value !== undefined) sessionStorage.setItem(`polyburr ${key}`, JSON.stringify(value));
  } catch {}
}
