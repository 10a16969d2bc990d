/** Gives up waiting when the signal is aborted. A race with a promise that stays pending would keep every result alive. */
export function unlessAborted<Result>(signal: AbortSignal, task: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    void task.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
