// Keyboard shortcuts. A button declares its own with `aria-keyshortcuts`, so a key does just what a click does.

export const SHORTCUTS = [
  ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
  ["Ctrl+S", "Save, or download if there is no file"],
  ["Ctrl+Enter", "Solve"],
  ["Escape", "Stop the search"],
  ["J, K", "Next and previous piece"],
  ["N, D", "New piece, duplicate"],
  ["A, R, O", "Tools: add, remove, optional"],
  ["B, T", "Draw rectangles, draw right through"],
  ["X, Y, Z, M", "Tip forward, tip right, spin, mirror"],
  ["Shift+click", "Remove in place of add, and the other way round"],
  ["Arrows, Space", "In the layers: move, set a cube. In a solution: step, play"],
] as const;

export function shortcutOf(event: KeyboardEvent): string {
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  if (!event.ctrlKey && !event.metaKey) return key;
  return `Control+${key === "Z" && event.shiftKey ? "Y" : key}`;
}

export function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  return target instanceof Element && target.matches("textarea, select, input:not([type=checkbox], [type=range])");
}

export function onKey(event: KeyboardEvent): void {
  if (event.altKey || !event.key || document.querySelector("dialog[open]")) return;
  const keys = shortcutOf(event);
  if (isTyping(event) && !keys.startsWith("Control+")) return;
  const button = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(keys)}"]`);
  if (!button) return;
  event.preventDefault();
  // Leaving a field sends what was typed in it.
  if (isTyping(event) && (keys === "Control+S" || keys === "Control+Enter")) button.focus();
  button.click();
}
