/** An element with attributes and children. Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(text: string, onClick: () => void, attributes: Record<string, string> = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, text);
  made.addEventListener("click", onClick);
  return made;
}

/** A slider from 0 to 1, until its `max` is changed. */
export function slider(name: string, onInput: (value: number) => void): HTMLInputElement {
  const made = element("input", { type: "range", min: "0", max: "1", step: "any", value: "0", "aria-label": name });
  made.addEventListener("input", () => onInput(made.valueAsNumber));
  return made;
}
