// A worker that searches. The lead of a search asks the page for a helper for each core once it has work for them.
import { initSync, Searcher } from "polyburr-wasm";
import { causeOf } from "./crash";

/** The page's only message. */
export interface Start {
  module: WebAssembly.Module;
  /** Connects a lead to the editor, and a helper to the lead. */
  port: MessagePort;
  isLead: boolean;
}

export type FromSearcher = { messages: Uint8Array[]; isLast: boolean } | { crash: string };

/** Each has its own copy of the placements, so there is a limit to what more of them gain. */
const MOST_HELPERS = 16;
/** In milliseconds: between two batches of findings, and between two wakings of a lead that only waits. */
const [BATCHING, WAKING] = [50, 100];

const helpers = new Map<number, MessagePort>();
const outgoing = { messages: [] as Uint8Array[], sent: Number.NEGATIVE_INFINITY };
let searcher: Searcher | undefined;
let superior: MessagePort;

function tell(message: FromSearcher): void {
  superior.postMessage(message);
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

function helper(number: number): MessagePort {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }: MessageEvent<FromSearcher>) => {
    if ("crash" in data) crash(data.crash);
    else for (const message of data.messages) deliver(number, message);
  };
  postMessage(port2, { transfer: [port2] });
  helpers.set(number, port1);
  return port1;
}

/** With an order, the searcher is a lead. */
function start(module: WebAssembly.Module, order?: Uint8Array): void {
  const send = (to: number | undefined, view: Uint8Array) => {
    if (to !== undefined) return (helpers.get(to) ?? helper(to)).postMessage(view.slice());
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

self.onmessage = ({ data: { module, port, isLead } }: MessageEvent<Start>) => {
  superior = port;
  // Work begins with the port's first message. Until that has come, Firefox may hold back all that is sent through it.
  port.onmessage = ({ data: first }: MessageEvent<Uint8Array>) => {
    port.onmessage = ({ data }: MessageEvent<Uint8Array>) => deliver(undefined, data);
    try {
      start(module, isLead ? first : undefined);
      if (!isLead) deliver(undefined, first);
    } catch (error) {
      crash(causeOf(error));
    }
  };
};
