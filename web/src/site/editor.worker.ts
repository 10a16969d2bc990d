// The worker that holds the workbench. It only edits: each search has workers of its own, which can be thrown away.
import { expose } from "comlink";
import { Editor, initSync, type Search } from "polyburr-wasm";
import type { Call } from "../workbench/api";
import { causeOf } from "./crash";
import type { FromSearcher } from "./search.worker";
import { BrowserStore } from "./store";

const store = new BrowserStore();
/** What ends each running search. */
const running = new Map<Search, (cause: string) => void>();
let editor: Editor;

/** A refusal is thrown as its JSON. After any `Error`, this worker is of no more use. */
function guarded<Result>(task: () => Result): Result {
  try {
    return task();
  } catch (error) {
    throw typeof error === "string" ? error : new Error(causeOf(error));
  } finally {
    for (const [search, abandon] of running) if (search.isStopped()) abandon("was stopped");
  }
}

/** As with the server, a change is stored before it is answered. */
async function reply(task: () => string): Promise<string> {
  const answer = guarded(task);
  await store.flush();
  return `{"answer":${answer},"storage":${JSON.stringify({ file: null, risk: store.risk })}}`;
}

/** Sets the lead to work, and passes what it finds on to the page. A message from the page is a cause to give up. */
function follow(search: Search, page: MessagePort, lead: MessagePort): void {
  const end = (events: string[]) => {
    lead.onmessage = page.onmessage = null;
    lead.close();
    running.delete(search);
    search.free();
    page.postMessage(events);
  };
  const abandon = (cause: string) => end([search.abandon(cause)]);
  running.set(search, abandon);
  page.onmessage = ({ data }: MessageEvent<string>) => abandon(data);
  lead.onmessage = ({ data }: MessageEvent<FromSearcher>) => {
    if ("crash" in data) return abandon(data.crash);
    const events = guarded(() => data.messages.map((message) => search.record(message)));
    if (data.isLast) end(events);
    else page.postMessage(events);
  };
  page.postMessage([search.firstEvent()]);
  lead.postMessage(search.order());
}

const api = {
  start(module: WebAssembly.Module): void {
    initSync({ module });
    editor = new Editor(store);
  },

  async call(call: Call): Promise<string> {
    if (call.call === "drafts" || "draft" in call) await store.load("draft" in call ? call.draft : undefined);
    return reply(() => editor.call(JSON.stringify(call)));
  },

  /** The site cannot open a file again by itself, so it keeps each as a draft. */
  read: (name: string, bytes: ArrayBuffer): Promise<string> =>
    reply(() => {
      editor.read(name, new Uint8Array(bytes));
      return editor.call(JSON.stringify({ call: "keep" } satisfies Call));
    }),

  download: (request: object, viewer: string | undefined): { file: Blob; notes: string[] } =>
    guarded(() => {
      const download = editor.download(JSON.stringify(request), viewer);
      const made = { file: new Blob([download.bytes]), notes: download.notes };
      download.free();
      return made;
    }),

  search: (request: object, page: MessagePort, lead: MessagePort): void =>
    guarded(() => follow(editor.search(JSON.stringify(request)), page, lead)),
};

export type EditorApi = typeof api;

expose(api);
