// The page's side of a search: it starts the workers, takes the events, and ends the workers.
// No worker starts another, since in Firefox that can hang for good. They talk through ports instead.
import type { SearchEvent } from "../workbench/api";
import { unlessAborted } from "./abort";
import type { Start } from "./search.worker";

/** The editor's port gives events, as arrays of JSON texts, and takes the cause if the search cannot go on. */
export async function* runSearch(
  script: URL,
  lead: Start,
  editor: MessagePort,
  editorGone: AbortSignal,
): AsyncIterable<SearchEvent[]> {
  const workers: Worker[] = [];
  const startWorker = (start: Start) => {
    const worker = new Worker(script);
    worker.onerror = () => editor.postMessage("could not be loaded, so it stopped");
    // The lead asks for a helper by sending the port that it is to have.
    worker.onmessage = ({ data }: MessageEvent<MessagePort>) =>
      startWorker({ module: lead.module, port: data, isLead: false });
    worker.postMessage(start, [start.port]);
    workers.push(worker);
  };
  const reader = new ReadableStream<string[]>({
    start(controller) {
      editor.onmessage = ({ data }) => controller.enqueue(data);
    },
  }).getReader();
  try {
    startWorker(lead);
    for (let hasEnded = false; !hasEnded; ) {
      const batch: SearchEvent[] = ((await unlessAborted(editorGone, reader.read())).value ?? []).map((line) =>
        JSON.parse(line),
      );
      hasEnded = batch.at(-1)?.event === "ended";
      yield batch;
    }
  } finally {
    for (const worker of workers) Object.assign(worker, { onmessage: null, onerror: null }).terminate();
    editor.close();
  }
}
