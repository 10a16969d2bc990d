// Text that was typed and not yet sent, kept over a reload.
import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { recall, remember } from "./memory";

/** `sent` is what the puzzle has for this field. `onRestore` follows the return of other text. */
export function useKeptOverReload(
  input: RefObject<HTMLInputElement | HTMLTextAreaElement | null>,
  label: string,
  sent: string,
  onRestore: (text: string) => void,
): void {
  useLayoutEffect(() => {
    const key = JSON.stringify([history.state?.screen ?? "start", label, sent]);
    const keep = () => {
      const text = input.current?.value ?? sent;
      if (text !== sent) remember(key, text);
    };
    const kept = recall<string>(key);
    remember(key);
    if (typeof kept === "string" && input.current) {
      Object.assign(input.current, { value: kept }).focus();
      onRestore(kept);
    }
    addEventListener("pagehide", keep);
    return () => removeEventListener("pagehide", keep);
  }, [sent]);
}
