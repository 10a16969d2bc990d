// What the page shows, and the one queue through which every change goes.
import type { Call, Edit, SearchGoal, View } from "./api";
import type { Backend, Reply } from "./backend";
import { Observable } from "./observable";
import { SearchRun } from "./solver/run";

/** A number is a piece. */
export type Screen = "start" | "target" | "rules" | "solve" | number;

export class Session extends Observable {
  view: View | null = null;
  storage: Reply["storage"] = { file: null, risk: null };
  screen: Screen = "start";
  run: SearchRun | undefined;
  /** What to tell the user until the next change. */
  notes: string[] = [];
  /** Of an action that has no control of its own to show it beside. */
  fault: unknown;
  readonly options = { disassemble: true, hints: false, takeApart: false };
  /** Changes that have not been answered yet. */
  pending = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(readonly backend: Backend) {
    super();
  }

  /** After a reload, goes back to where the user was. */
  async start(): Promise<void> {
    await this.call({ call: "view" });
    if (this.view) this.go(history.state?.screen ?? "target");
  }

  go(screen: Screen): void {
    this.screen = typeof screen === "number" && !this.view?.pieces[screen] ? "target" : screen;
    history.replaceState({ screen: this.screen }, "");
    this.changed();
  }

  call(call: Call): Promise<void> {
    return this.#change(() => this.backend.call(call));
  }

  async edit(edit: Edit): Promise<void> {
    try {
      await this.#change(() => this.backend.call({ call: "edit", revision: this.view?.revision ?? 0, edit }));
    } catch (fault) {
      // Another window may have been first.
      await this.call({ call: "view" });
      throw fault;
    }
  }

  /** Makes an edit that adds a piece, and turns to that. */
  async add(edit: Edit): Promise<void> {
    await this.edit(edit);
    this.go((this.view?.pieces.length ?? 0) - 1);
  }

  /** Turns to another puzzle, from a file or otherwise. */
  async open(source: Blob | Call): Promise<void> {
    await (source instanceof Blob ? this.#change(() => this.backend.read(source)) : this.call(source));
    this.go(0);
  }

  async search(goal: SearchGoal): Promise<void> {
    this.go("solve");
    const { disassemble } = this.options;
    await this.#inTurn(async () => {
      this.run = new SearchRun(goal, await this.backend.search({ goal, disassemble }));
    });
    this.changed();
  }

  /** Makes a change that the last search offered, and shows the solution that it gives. */
  async repair(repair: number): Promise<void> {
    await this.call({ call: "repair", search: this.run?.search ?? 0, repair });
    await this.search("one");
  }

  async save(): Promise<void> {
    const notes = await this.#inTurn(() => this.backend.save());
    await this.call({ call: "view" });
    this.tell([`Saved ${this.storage.file}.`, ...notes]);
  }

  set(options: Partial<Session["options"]>): void {
    Object.assign(this.options, options);
    this.changed();
  }

  tell(notes: string[], fault?: unknown): void {
    Object.assign(this, { notes, fault });
    this.changed();
  }

  /** Runs an action, and shows its failure at the top of the page. */
  attempt(action: Promise<unknown>): void {
    action.catch((fault) => this.tell([], fault));
  }

  /** So that quick clicks arrive in order, and a search or a file sees them all. */
  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    this.pending++;
    const result = this.#queue.then(task).finally(() => this.pending--);
    this.#queue = result.catch(() => {});
    return result;
  }

  #change(ask: () => Promise<Reply>): Promise<void> {
    return this.#inTurn(async () => {
      const { answer: view, storage } = await ask();
      if (view?.revision !== this.view?.revision) {
        Object.assign(this, { run: undefined, fault: undefined, notes: view?.remarks ?? [] });
      } else if (view?.isSaved === this.view?.isSaved) return;
      Object.assign(this, { view, storage });
      const last = (view?.pieces.length ?? 0) - 1;
      if (typeof this.screen === "number" && this.screen > last) this.go(last);
      this.changed();
    });
  }
}

/** What most components take. */
export interface EditorProps {
  session: Session;
  view: View;
}
