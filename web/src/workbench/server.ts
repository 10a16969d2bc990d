// The backend that `polyburr open` serves.
import type { SearchEvent } from "./api";
import { type Backend, Fault } from "./backend";

function lost(): never {
  throw new Fault("polyburr is no longer running", "start it as before, and your work up to here will be back");
}

async function post(path: string, body: object): Promise<Response> {
  const response = await fetch(`/api/${path}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${location.hash.slice(1)}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(lost);
  if (response.ok) return response;
  const { message, hint, place } = await response.json();
  throw new Fault(message, hint, place);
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
  read: (file) => ask("read", file),
  catalogue: async () => (await ask("call", { call: "catalogue" })).answer,
  search: async (goal) => events((await post("search", goal)).body ?? lost()),
  scene: async (choice) => (await ask("call", { call: "scene", ...choice })).answer,
  save: () => ask("save", {}),

  /** The first line has the notes, and the file follows. */
  async download(format) {
    const bytes = new Uint8Array(await (await post("download", format)).arrayBuffer());
    const end = bytes.indexOf(10);
    return {
      notes: JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))),
      file: new Blob([bytes.slice(end + 1)]),
    };
  },
};
