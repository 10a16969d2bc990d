// One search, as far as its events have told.
import type { SearchEvent, SearchRequest, SolutionChoice } from "../api";
import { Observable } from "../observable";

type EventOf<Kind> = Extract<SearchEvent, { event: Kind }>;

export interface SolutionRow {
  index: number;
  level: string | null;
  moves: number | null;
}

export type NumberedRepair = EventOf<"repair"> & { index: number };

/** Between two drawings of a list that is growing, in milliseconds. */
const CALM = 150;

export class SearchRun extends Observable {
  readonly rows: SolutionRow[] = [];
  readonly offers: NumberedRepair[] = [];
  progress: EventOf<"progress"> | undefined;
  ending: EventOf<"ended"> | undefined;
  fault: unknown;
  chosen = 0;
  search = 0;
  #timer: number | undefined;

  constructor(
    readonly request: SearchRequest,
    events: AsyncIterable<SearchEvent[]>,
  ) {
    super();
    void this.#follow(events);
  }

  get isRunning(): boolean {
    return !this.ending && !this.fault;
  }

  /** The puzzle is known to have no solution, or the user is looking for the reason. */
  get invitesRepairs(): boolean {
    return this.ending?.unsolvable || this.request.goal === "explain";
  }

  /** A piece without a repair is cleared only by a search that tried all its changes. */
  suspicionOf(piece: number): "may be wrong" | "not ruled out" | undefined {
    if (this.offers.some((offer) => offer.pieces.includes(piece))) return "may be wrong";
    const isCleared = this.ending?.repairs === "all" && (this.request.piece ?? piece) === piece;
    return this.offers.length > 0 && !isCleared ? "not ruled out" : undefined;
  }

  choose(index: number): void {
    this.chosen = index;
    this.changed();
  }

  choice(takeApart: boolean): SolutionChoice | undefined {
    return this.rows.length > 0 ? { search: this.search, solution: this.chosen, takeApart } : undefined;
  }

  async #follow(events: AsyncIterable<SearchEvent[]>): Promise<void> {
    try {
      for await (const batch of events) {
        const wasEmpty = this.rows.length === 0;
        for (const event of batch) this.#take(event);
        if (wasEmpty) this.changed();
        else this.#timer ??= setTimeout(() => this.#catchUp(), CALM);
      }
    } catch (fault) {
      this.fault = fault;
    }
    this.changed();
  }

  #catchUp(): void {
    this.#timer = undefined;
    this.changed();
  }

  #take(event: SearchEvent): void {
    if (event.event === "started") this.search = event.search;
    else if (event.event === "progress") this.progress = event;
    else if (event.event === "ended") this.ending = event;
    else if (event.event === "repair") this.offers.push({ ...event, index: this.offers.length });
    else this.rows.push({ index: this.rows.length, level: event.level, moves: event.moves });
  }
}
