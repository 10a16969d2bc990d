// All that the page can ask of the library, wherever that runs.
import type { Scene } from "../viewer/scene";
import type { Call, DownloadRequest, Preview, SearchEvent, SearchRequest, SolutionChoice, View } from "./api";

export interface Reply {
  answer: View | null;
  /** The name of the file that Save writes, and why no draft is kept, if none is. */
  storage: { file: string | null; risk: string | null };
}

/** A refusal, in the words of the command line. */
export class Fault extends Error {
  constructor(
    message: string,
    readonly hint: string | null = null,
    readonly place: { line: number; text: string } | null = null,
  ) {
    super(message);
  }
}

/** Every method rejects with a `Fault`. */
export interface Backend {
  call(call: Call): Promise<Reply>;
  read(file: Blob): Promise<Reply>;
  catalogue(): Promise<Preview[]>;
  /** Resolves once the search has begun. */
  search(goal: SearchRequest): Promise<AsyncIterable<SearchEvent[]>>;
  scene(choice: SolutionChoice): Promise<Scene>;
  download(format: DownloadRequest): Promise<{ file: Blob; notes: string[] }>;
  /** Gives notes on what the file leaves out. */
  save(): Promise<string[]>;
}
