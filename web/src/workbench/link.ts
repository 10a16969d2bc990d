// A puzzle in the fragment of a link, which a browser sends to no server. Later releases must open these.
// The fragment is `#puzzle=`, and then JSON, packed by zlib, in base64url. zlib's checksum shows any damage.
import type { SharedView } from "./api";
import { Fault } from "./backend";
import type { Session } from "./session";
import type { Assembly } from "./solver/run";

interface Linked extends Pick<SharedView, "document" | "problem"> {
  version: number;
  assembly?: Assembly;
}

const VERSION = 1;
const MARK = "#puzzle=";
/** Some browsers and messengers cut off longer addresses. */
const MOST_CHARACTERS = 32_000;
/** Unpacked. This leaves room within one request to the server. */
const MOST_BYTES = 500_000;

/** One that no version of the page could open. */
export class BadLink extends Fault {}

export const isLink = (text: string) => /^\s*https?:\/\/\S*#puzzle=/.test(text);

export async function makeLink(address: URL, { document, problem }: SharedView, assembly?: Assembly): Promise<string> {
  const json = new Blob([JSON.stringify({ version: VERSION, document, problem, assembly } satisfies Linked)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (json.size > MOST_BYTES || base64.length > MOST_CHARACTERS)
    throw new Fault("this puzzle is too large for a link", "download it, and send the file");
  return address.href + MARK + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function followLink(session: Session, link: string): Promise<void> {
  const { document, problem, assembly } = await readLink(link);
  await session.open({ call: "openShared", document, problem }, assembly ? "solve" : 0);
  if (assembly) await session.showSolution({ assembly, step: 0 });
}

async function readLink(link: string): Promise<Linked> {
  const damaged = new BadLink("that link is damaged", "it may have been cut short: ask for it again, or for the file");
  const tooLarge = new BadLink("that link is too large to open", "ask for the puzzle as a file");
  // A message may have been wrapped, or have a full stop after the link.
  const text = link.split(MARK)[1]?.replace(/\s|[.,;:!?)>]+\s*$/g, "");
  if (!text) throw damaged;
  if (text.length > MOST_CHARACTERS) throw tooLarge;
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_BYTES) throw tooLarge;
      controller.enqueue(chunk);
    },
  });
  let linked: Linked;
  try {
    const packed = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const json = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    linked = await new Response(json).json();
  } catch {
    throw size > MOST_BYTES ? tooLarge : damaged;
  }
  if (linked?.version > VERSION)
    throw new Fault("that link is from a later polyburr", "go online, and press Update when the start page offers it");
  if (linked?.version !== VERSION || typeof linked.document !== "string") throw damaged;
  return linked;
}
