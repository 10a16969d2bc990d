// What the page shows, and the one queue through which every change goes.
import type { Call, Edit, SearchGoal, SearchRequest, Seen, StorageView, View } from "./api";
import type { Backend, Reply } from "./backend";
import { Observable } from "./observable";
import { SearchRun } from "./solver/run";

/** A number is a piece. */
export type Screen = "start" | "target" | "rules" | "solve" | number;

/** What to ask the user before a step that loses something. */
export interface Question {
  title: string;
  text: string;
  items?: string[];
  /** On the button that goes ahead. */
  yes: string;
}

/** No view has this revision, so the library refuses what is sent with it. */
const STALE = 0;

export class Session extends Observable {
  view: View | null = null;
  storage: StorageView = { file: null, risk: null };
  screen: Screen = "start";
  run: SearchRun | undefined;
  /** What to tell the user until the next change. */
  notes: string[] = [];
  /** Of an action that has no control of its own to show it beside. */
  fault: unknown;
  question: (Question & { answer: (isYes: boolean) => void }) | undefined;
  readonly options = { disassemble: true, hints: false, takeApart: false };
  /** Changes that have not been answered yet. */
  pending = 0;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #window = String(Math.random());
  /** Changes that another window or program made: all that have been shown, and those shown before the user's last move. */
  readonly #foreignChanges = { shown: 0, noticed: 0 };

  constructor(readonly backend: Backend) {
    super();
  }

  /** After a reload, goes back to where the user was. */
  async start(): Promise<void> {
    await this.#inTurn(async () => this.#show(await this.backend.call({ call: "view" })));
    if (this.view) this.go(history.state?.screen ?? "target");
  }

  go(screen: Screen): void {
    this.screen = typeof screen === "number" && !this.view?.pieces[screen] ? "target" : screen;
    history.replaceState({ screen: this.screen }, "");
    this.changed();
  }

  /** Catches up with other windows and programs. `call` must not change the puzzle itself. */
  refresh(call: Call = { call: "view" }): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.#show(await this.backend.call(call))) return;
      this.#foreignChanges.shown++;
      if (this.notes.length === 0 && this.screen !== "start") this.tell(["The puzzle was changed in another window."]);
    });
  }

  /**
   * The user begins a click or a key, and means what is on the screen now. The click that brings a window to the front
   * also refreshes it, and must not act on whatever turns up under the pointer.
   */
  noteGesture(): void {
    this.#foreignChanges.noticed = this.#foreignChanges.shown;
  }

  /** Runs a task in its turn, for the library to refuse if the puzzle is no longer the one that the user meant. */
  async asSeen<Result>(task: (seen: Seen) => Promise<Result>): Promise<Result> {
    const { noticed } = this.#foreignChanges;
    const revision = () => (noticed === this.#foreignChanges.shown ? this.view?.revision : STALE);
    try {
      return await this.#inTurn(() => task({ revision: revision() }));
    } catch (fault) {
      await this.refresh();
      throw fault;
    }
  }

  /** A function is called in its turn, so that it can build on the changes before it. */
  call(call: Call | ((view: View) => Call)): Promise<void> {
    return this.asSeen(async (seen) => {
      const made = typeof call === "function" ? this.view && call(this.view) : call;
      if (made) this.#show(await this.backend.call({ ...made, ...seen }));
    });
  }

  edit(edit: Edit | ((view: View) => Edit)): Promise<void> {
    return this.call((view) => ({ call: "edit", edit: typeof edit === "function" ? edit(view) : edit }));
  }

  /** Makes an edit that adds a piece, and turns to that. */
  async add(edit: Edit): Promise<void> {
    await this.edit(edit);
    this.go((this.view?.pieces.length ?? 0) - 1);
  }

  /** Turns to another puzzle, from a file or otherwise. */
  async open(source: Blob | Call): Promise<void> {
    const ask = () => (source instanceof Blob ? this.backend.read(source) : this.backend.call(source));
    await this.#inTurn(async () => this.#show(await ask()));
    this.go(0);
  }

  async discard(draft: string): Promise<void> {
    await this.#inTurn(async () => this.#show(await this.backend.call({ call: "discard", draft })));
  }

  async search(goal: SearchGoal, repairs: Pick<SearchRequest, "piece" | "limit"> = {}): Promise<void> {
    this.go("solve");
    const request = { goal, disassemble: this.options.disassemble, window: this.#window, ...repairs };
    await this.asSeen(async (seen) => {
      this.run = new SearchRun(request, await this.backend.search({ ...request, ...seen }));
    });
    this.changed();
  }

  stop(): Promise<void> {
    return this.refresh({ call: "stop", window: this.#window });
  }

  /** Makes a change that the last search offered, and shows the solution that it gives. */
  async repair(repair: number): Promise<void> {
    await this.call({ call: "repair", search: this.run?.search ?? 0, repair });
    await this.search("one");
  }

  set(options: Partial<Session["options"]>): void {
    Object.assign(this.options, options);
    this.changed();
  }

  tell(notes: string[], fault?: unknown): void {
    Object.assign(this, { notes, fault });
    this.changed();
  }

  async ask(question: Question): Promise<boolean> {
    const isYes = await new Promise<boolean>((answer) => {
      this.question = { ...question, answer };
      this.changed();
    });
    this.question = undefined;
    this.changed();
    return isYes;
  }

  /** Runs an action, and shows its failure among the notices. */
  async attempt(action: Promise<unknown>): Promise<void> {
    await action.catch((fault) => this.tell(this.notes, fault));
  }

  /** So that quick clicks arrive in order, and a search or a file sees them all. */
  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    this.pending++;
    const result = this.#queue.then(task).finally(() => this.pending--);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Tells whether the puzzle has changed. */
  #show({ answer: view, storage }: Reply): boolean {
    const old = this.view;
    const isChanged = view?.revision !== old?.revision;
    const status = (view: View | null, storage: StorageView) =>
      JSON.stringify([view?.isSaved, view?.isOpened, view?.hasDraft, view?.remarks, storage]);
    // Drawing a large shape again takes a while.
    if (!isChanged && status(view, storage) === status(old, this.storage)) return false;
    if (isChanged) Object.assign(this, { run: undefined, fault: undefined });
    if (isChanged || String(view?.remarks) !== String(old?.remarks)) this.notes = view?.remarks ?? [];
    Object.assign(this, { view, storage });
    const last = (view?.pieces.length ?? 0) - 1;
    if (!view) this.go("start");
    else if (typeof this.screen === "number" && this.screen > last) this.go(last);
    this.changed();
    return isChanged;
  }
}

/** What most components take. */
export interface EditorProps {
  session: Session;
  view: View;
}
