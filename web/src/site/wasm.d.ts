// What crates/polyburr-wasm exports. Requests and answers are JSON, and so is a refusal, which is thrown as a string.
declare module "polyburr-wasm" {
  export function initSync(options: { module: WebAssembly.Module }): void;

  export interface Store {
    keys(): string[];
    time(key: string): number;
    get(key: string): Uint8Array | undefined;
    set(key: string, bytes: Uint8Array | undefined): void;
    newName(): string;
    claim(name: string): boolean;
    release(name: string): void;
  }

  export class Editor {
    constructor(store: Store);
    call(request: string): string;
    read(name: string, bytes: Uint8Array): string;
    download(request: string, viewer?: string): { bytes: Uint8Array<ArrayBuffer>; notes: string[]; free(): void };
    search(request: string): Search;
  }

  export class Search {
    firstEvent(): string;
    order(): Uint8Array;
    record(message: Uint8Array): string;
    isStopped(): boolean;
    abandon(cause: string): string;
    free(): void;
  }

  /** `message` is a view of the module's memory, good only during the call. */
  export interface Outbox {
    send(helper: number | undefined, message: Uint8Array): void;
  }

  export class Searcher {
    static lead(order: Uint8Array, helpers: number, outbox: Outbox): Searcher;
    static helper(outbox: Outbox): Searcher;
    /** Whether it will need another. */
    receive(helper: number | undefined, message: Uint8Array): boolean;
  }
}
