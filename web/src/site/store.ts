// Drafts in IndexedDB. The library cannot wait, so it works on a copy, which is read before a call and written after.
import { createStore, getMany, keys, promisifyRequest } from "idb-keyval";
import type { Store } from "polyburr-wasm";

/** Later releases must read this. The keys and the bytes are those of the files in a folder of drafts. */
interface Entry {
  bytes: Uint8Array;
  time: number;
}

const database = createStore("polyburr", "drafts");
/** In milliseconds. After a reload, the page that was there before may need a moment to let go of its drafts. */
const PATIENCE = 1000;

export class BrowserStore implements Store {
  #entries = new Map<string, Entry>();
  /** Not yet in the database. Without an entry, the key is to go. */
  readonly #changes = new Map<string, Entry | undefined>();
  /** What ends each of this tab's claims. */
  readonly #claims = new Map<string, () => void>();
  readonly #released = new Set<string>();
  /** Why the changes could not be written. */
  risk: string | null = null;

  /** Catches up with other tabs. With a name, it also reads that draft's source, and claims the draft if it is free. */
  async load(name?: string): Promise<void> {
    if (name) await this.#lock(name);
    try {
      const isWanted = (key: string) => key.endsWith(".json") || key.startsWith(`${name}.`);
      const wanted = (await keys<string>(database)).filter(isWanted);
      const entries = await getMany<Entry | undefined>(wanted, database);
      this.#entries = new Map(entries.flatMap((entry, at) => (entry ? [[wanted[at] ?? "", entry]] : [])));
    } catch (error) {
      this.risk = complaint(error);
    }
    for (const [key, entry] of this.#changes) this.#apply(key, entry);
  }

  /** Writes all changes or none. Those that fail are tried again next time. */
  async flush(): Promise<void> {
    const changes = [...this.#changes];
    try {
      if (changes.length > 0) {
        await database("readwrite", (table) => {
          for (const [key, entry] of changes) void (entry ? table.put(entry, key) : table.delete(key));
          return promisifyRequest(table.transaction);
        });
        this.risk = null;
      }
    } catch (error) {
      this.risk = complaint(error);
      return;
    }
    for (const [key, entry] of changes) if (this.#changes.get(key) === entry) this.#changes.delete(key);
    // Only now may another tab take them up.
    for (const name of this.#released) {
      this.#claims.get(name)?.();
      this.#claims.delete(name);
    }
    this.#released.clear();
  }

  keys(): string[] {
    return [...this.#entries.keys()];
  }

  time(key: string): number {
    return this.#entries.get(key)?.time ?? 0;
  }

  get(key: string): Uint8Array | undefined {
    return this.#entries.get(key)?.bytes;
  }

  set(key: string, bytes: Uint8Array | undefined): void {
    const entry = bytes && { bytes, time: Date.now() };
    this.#changes.set(key, entry);
    this.#apply(key, entry);
  }

  newName(): string {
    const name = `${Date.now()}-${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
    void this.#lock(name);
    return name;
  }

  claim(name: string): boolean {
    this.#released.delete(name);
    return this.#claims.has(name);
  }

  release(name: string): void {
    this.#released.add(name);
  }

  #apply(key: string, entry: Entry | undefined): void {
    if (entry) this.#entries.set(key, entry);
    else this.#entries.delete(key);
  }

  /** The browser lets go of a lock however the tab ends. Over plain HTTP it has none, and every claim is granted. */
  async #lock(name: string): Promise<void> {
    if (this.#claims.has(name)) return;
    await new Promise((settle) => {
      const hold = () => new Promise<void>((release) => settle(this.#claims.set(name, release)));
      if (!navigator.locks) return void hold();
      navigator.locks.request(`polyburr ${name}`, { signal: AbortSignal.timeout(PATIENCE) }, hold).catch(settle);
    });
  }
}

function complaint(error: unknown): string {
  return `this browser will not keep drafts (${error instanceof Error ? error.name : error})`;
}
