// State that lives outside the components, which draw again when it changes.
import { useLayoutEffect, useReducer } from "preact/hooks";

export class Store {
  readonly listeners = new Set<() => void>();

  protected changed(): void {
    for (const listener of this.listeners) listener();
  }
}

export function useStore(store: Store | undefined): void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    store?.listeners.add(redraw);
    return () => void store?.listeners.delete(redraw);
  }, [store]);
}
