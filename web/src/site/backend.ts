// The backend of the site: the library as WebAssembly, in workers.
import { type Remote, transfer, wrap } from "comlink";
import type { Call } from "../workbench/api";
import { type Backend, bytesOf, Fault, questionsBy } from "../workbench/backend";
import { unlessAborted } from "./abort";
import type { EditorApi } from "./editor.worker";
import { runSearch } from "./search";

interface Running {
  editor: Remote<EditorApi>;
  /** Aborted, with a `Fault`, when the worker is gone. */
  gone: AbortSignal;
  end(cause: string): void;
}

/** `assets` is the folder of the scripts. */
export function siteBackend(assets: URL): Backend {
  const module = compile(new URL("polyburr.wasm", assets));
  let running: Promise<Running> | undefined;

  async function start(): Promise<Running> {
    const worker = new Worker(new URL("editor.js", assets));
    const life = new AbortController();
    let hasStarted = false;
    const end = (cause: string) => {
      if (life.signal.aborted) return;
      worker.terminate();
      running = undefined;
      const fault = new Fault(`polyburr ${cause}`, "your work is kept up to the last change");
      life.abort(fault);
      if (hasStarted) backend.onRestart?.(fault);
    };
    // What the worker throws is a cause in words.
    worker.onerror = (event) => end(event.message?.replace(/^(Uncaught )?Error: /, "") ?? "could not be loaded");
    const editor = wrap<EditorApi>(worker);
    await unlessAborted(life.signal, editor.start(await module));
    hasStarted = true;
    return { editor, gone: life.signal, end };
  }

  /** A worker that has crashed is replaced on the next call. */
  async function withEditor<Result>(task: (running: Running) => Promise<Result>): Promise<Result> {
    running ??= start();
    const now = await running;
    return unlessAborted(now.gone, task(now)).catch((error: unknown) => {
      if (typeof error === "string") throw Fault.of(JSON.parse(error));
      now.end(error instanceof Error ? error.message : "failed");
      throw now.gone.reason;
    });
  }

  const call = async (call: Call) => JSON.parse(await withEditor(({ editor }) => editor.call(call)));

  const backend: Backend = {
    address: new URL("..", assets),
    call,
    ...questionsBy(call),
    save: () => Promise.reject(new Fault("the site has no file to write", "download the puzzle instead")),

    async read(file) {
      const [name, bytes] = [file instanceof File ? file.name : "", await bytesOf(file)];
      return JSON.parse(await withEditor(({ editor }) => editor.read(name, transfer(bytes, [bytes]))));
    },

    async download(request) {
      const viewer = request.format === "html" ? await (await get(new URL("page.js", assets))).text() : undefined;
      return withEditor(({ editor }) => editor.download(request, viewer));
    },

    search: (request) =>
      withEditor(async ({ editor, gone }) => {
        const [events, findings] = [new MessageChannel(), new MessageChannel()];
        const lend = (port: MessagePort) => transfer(port, [port]);
        await editor.search(request, lend(events.port1), lend(findings.port1));
        const lead = { module: await module, port: findings.port2, isLead: true };
        return runSearch(new URL("search.js", assets), lead, events.port2, gone);
      }),
  };
  return backend;
}

async function get(address: URL): Promise<Response> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw new Fault("part of polyburr could not be loaded", "go online, and reload the page");
  return response;
}

/** Not as a stream, which needs a type of content that some hosts do not send. */
async function compile(address: URL): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await (await get(address)).arrayBuffer()).catch(() => {
    throw new Fault("this browser cannot run polyburr", "it takes Safari 16.4, Chrome 111, Firefox 121 or later");
  });
}
