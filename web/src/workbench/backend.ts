// All that the page can ask of the library, wherever that runs.
import type { Scene } from "../viewer/scene";
import type {
  Call,
  DownloadRequest,
  DraftView,
  FaultView,
  FileFormat,
  Preview,
  SearchEvent,
  SearchRequest,
  Seen,
  SolutionChoice,
  StorageView,
  View,
} from "./api";

export interface Reply {
  answer: View | null;
  storage: StorageView;
}

/** A refusal, in the words of the command line. */
export class Fault extends Error implements FaultView {
  constructor(
    message: string,
    readonly hint: string | null = null,
    readonly place: FaultView["place"] = null,
  ) {
    super(message);
  }
}

/** Every method rejects with a `Fault`. */
export interface Backend {
  /** For the calls whose answer is the view. */
  call(call: Call & Seen): Promise<Reply>;
  /** A `File` keeps its name. */
  read(file: Blob): Promise<Reply>;
  catalogue(): Promise<Preview[]>;
  drafts(): Promise<DraftView[]>;
  /** Resolves once the search has begun. */
  search(request: SearchRequest & Seen): Promise<AsyncIterable<SearchEvent[]>>;
  scene(choice: SolutionChoice): Promise<Scene>;
  /** What saving in this format would leave out. */
  losses(format: FileFormat, seen: Seen): Promise<string[]>;
  download(request: DownloadRequest & Seen): Promise<{ file: Blob; notes: string[] }>;
  /** Gives notes on what the file leaves out. */
  save(seen: Seen): Promise<string[]>;
}
