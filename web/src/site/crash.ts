// Why the module has aborted.

let panic: string | undefined;
Object.assign(globalThis, {
  onPanic(message: string) {
    panic = message;
  },
});

/** As in "The search ran out of memory". The module tells of a panic first, and of nothing else that aborts it. */
export function causeOf(error: unknown): string {
  const isAbort = error instanceof WebAssembly.RuntimeError && error.message.includes("unreachable");
  if (!panic && (isAbort || /memory|allocat/i.test(String(error)))) return "ran out of memory";
  return `failed (${panic ?? error})`;
}
