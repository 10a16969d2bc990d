// The few pictures that are not of a puzzle.

const PATHS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5m5 5H10a6 6 0 0 0 0 12h3",
  x: "M3 12h18M7 8l-4 4 4 4m10-8 4 4-4 4",
  y: "M6 18 18 6m-6 0h6v6M6 12v6h6",
  z: "M12 3v18M8 7l4-4 4 4M8 17l4 4 4-4",
  menu: "M4 6h16M4 12h16M4 18h16",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** A cube that lacks a corner, as in the site's icon.svg. */
export function Logo() {
  return (
    <svg class="logo" viewBox="6 6 52 52" aria-hidden="true">
      <path fill="#f2b544" d="M32 6l23 13-11.5 6.5L32 19l-11.5 6.5L9 19zm0 26 11.5 6.5L32 45l-11.5-6.5z" />
      <path fill="#0b6cb0" d="M9 19l11.5 6.5v13L32 45v13L9 45zm23 0 11.5 6.5v13L32 32z" />
      <path fill="#56b4e9" d="M55 19v26L32 58V45l11.5-6.5v-13zM32 19v13l-11.5 6.5v-13z" />
    </svg>
  );
}
