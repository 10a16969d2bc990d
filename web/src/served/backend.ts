// The backend that `polyburr open` serves.
import type { SearchEvent } from "../workbench/api";
import { type Backend, bytesOf, Fault, questionsBy } from "../workbench/backend";

const asciiJson = (text: string) =>
  JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

function lost(): never {
  throw new Fault("polyburr is no longer running", "start it again: your work up to here is under Drafts");
}

async function post(path: string, body: object, headers = {}): Promise<Response> {
  const response = await fetch(`/api/${path}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${location.hash.slice(1)}`, ...headers },
    body: body instanceof ArrayBuffer ? body : JSON.stringify(body),
  }).catch(lost);
  if (response.ok) return response;
  throw Fault.of(await response.json());
}

const ask = async (path: string, body: object) => (await post(path, body)).json();

/** As many lines at a time as have arrived. */
async function* events(body: NonNullable<Response["body"]>): AsyncIterable<SearchEvent[]> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", hasEnded = false; !hasEnded; ) {
    const { value } = await reader.read().catch(lost);
    const lines = (rest + (value ?? lost())).split("\n");
    rest = lines.pop() ?? "";
    const batch: SearchEvent[] = lines.map((line) => JSON.parse(line));
    hasEnded = batch.at(-1)?.event === "ended";
    yield batch;
  }
}

export const server: Backend = {
  call: (call) => ask("call", call),
  ...questionsBy((call) => ask("call", call)),
  search: async (request) => events((await post("search", request)).body ?? lost()),
  save: (seen) => ask("save", seen),

  async read(file) {
    // Read first: a failure while sending could not be told from a stopped server.
    const bytes = await bytesOf(file);
    return (await post("read", bytes, { "File-Name": asciiJson(file instanceof File ? file.name : "") })).json();
  },

  /** The first line has the notes, and the file follows. */
  async download(request) {
    const bytes = new Uint8Array(await (await post("download", request)).arrayBuffer());
    const end = bytes.indexOf(10);
    return {
      notes: JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))),
      file: new Blob([bytes.slice(end + 1)]),
    };
  },
};
