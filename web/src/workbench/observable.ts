// State that lives outside the components, which draw again when it changes.
import { useLayoutEffect, useReducer } from "preact/hooks";

export class Observable {
  readonly listeners = new Set<() => void>();

  protected changed(): void {
    for (const listener of this.listeners) listener();
  }
}

export function useObservable(observable: Observable | undefined): void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    observable?.listeners.add(redraw);
    return () => void observable?.listeners.delete(redraw);
  }, [observable]);
}
