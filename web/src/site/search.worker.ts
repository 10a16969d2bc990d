// A worker that searches. The lead of a search starts a helper for each core once it has work for them.
import { initSync, Searcher } from "polyburr-wasm";
import { causeOf } from "./crash";

/** The first message. With an order, the worker is a lead. All later messages are bytes for the searcher. */
export interface Start {
  module: WebAssembly.Module;
  order?: Uint8Array;
}

export type FromSearcher = { messages: Uint8Array[]; isLast: boolean } | { crash: string };

/** Each has its own copy of the placements, so there is a limit to what more of them gain. */
const MOST_HELPERS = 16;
/** In milliseconds: between two batches of findings, and between two wakings of a lead that only waits. */
const [BATCHING, WAKING] = [50, 100];

const helpers = new Map<number, Worker>();
const outgoing = { messages: [] as Uint8Array[], sent: Number.NEGATIVE_INFINITY };
let searcher: Searcher | undefined;

function tell(message: FromSearcher): void {
  postMessage(message);
}

function flush(isLast = false): void {
  if (outgoing.messages.length === 0 && !isLast) return;
  tell({ messages: outgoing.messages.splice(0), isLast });
  outgoing.sent = performance.now();
}

function crash(cause: string): void {
  searcher = undefined;
  flush();
  tell({ crash: cause });
}

function deliver(from: number | undefined, message: Uint8Array): void {
  try {
    if (!searcher) return;
    if (!searcher.receive(from, message)) searcher = undefined;
    flush(!searcher);
  } catch (error) {
    crash(causeOf(error));
  }
}

function helper(number: number, module: WebAssembly.Module): Worker {
  const worker = new Worker(location.href);
  worker.onerror = () => crash("could not be loaded, so it stopped");
  worker.onmessage = ({ data }: MessageEvent<FromSearcher>) => {
    if ("crash" in data) crash(data.crash);
    else for (const message of data.messages) deliver(number, message);
  };
  worker.postMessage({ module } satisfies Start);
  helpers.set(number, worker);
  return worker;
}

function start({ module, order }: Start): void {
  const send = (to: number | undefined, view: Uint8Array) => {
    if (to !== undefined) return (helpers.get(to) ?? helper(to, module)).postMessage(view.slice());
    outgoing.messages.push(view.slice());
    if (!order || performance.now() - outgoing.sent > BATCHING) flush();
  };
  initSync({ module });
  const cores = Math.min(navigator.hardwareConcurrency || 1, MOST_HELPERS);
  searcher = order ? Searcher.lead(order, cores > 1 ? cores : 0, { send }) : Searcher.helper({ send });
  if (!order) return;
  const wake = () => deliver(undefined, new Uint8Array());
  setInterval(wake, WAKING);
  wake();
}

self.onmessage = ({ data }: MessageEvent<Start | Uint8Array>) => {
  if (data instanceof Uint8Array) return deliver(undefined, data);
  try {
    start(data);
  } catch (error) {
    crash(causeOf(error));
  }
};
