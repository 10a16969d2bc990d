// Labelled controls that show a refusal beside themselves.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Fault } from "./backend";

type Rgb = [red: number, green: number, blue: number];

type Act<Value> = (value: Value) => unknown;

/** A typed name is sent after this many milliseconds without a key, so that a reload does not lose it. */
const PAUSE = 500;

export function Alert({ fault }: { fault: unknown }) {
  if (!fault) return null;
  const { message, hint, place } = fault instanceof Fault ? fault : new Fault(String(fault));
  return (
    <div class="alert" role="alert">
      <strong>{place ? `Line ${place.line}: ${message}` : message}</strong>
      {place && <pre>{place.text}</pre>}
      {hint && <span>{hint}</span>}
    </div>
  );
}

/** Runs actions, and gives the alert for the last one if it failed. */
export function useAttempt(): [alert: ComponentChildren, attempt: (action: () => unknown) => Promise<void>] {
  const [fault, setFault] = useState<unknown>();
  const attempt = async (action: () => unknown) => {
    try {
      await action();
      setFault(undefined);
    } catch (fault) {
      setFault(fault);
    }
  };
  return [<Alert key="alert" fault={fault} />, attempt];
}

interface FieldProps {
  label: string;
  value: string;
  placeholder?: string;
  kind?: "line" | "number" | "lines";
  commit: Act<string>;
}

/** What is being typed is left alone until the field is done with. */
export function Field({ label, value, placeholder, kind = "line", commit }: FieldProps) {
  const [alert, attempt] = useAttempt();
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const typing = useRef<{ timer?: number; isDirty?: boolean }>({}).current;
  useLayoutEffect(() => {
    if (input.current && !typing.isDirty) input.current.value = value;
    void attempt(() => {});
  }, [value]);
  const send = () => {
    clearTimeout(typing.timer);
    const text = input.current?.value ?? value;
    if (typing.isDirty) void attempt(() => commit(text));
    typing.isDirty = false;
  };
  const onInput = () => {
    clearTimeout(typing.timer);
    Object.assign(typing, { isDirty: true, timer: kind === "number" ? undefined : setTimeout(send, PAUSE) });
  };
  const shared = { ref: input, placeholder, onInput, onChange: send };
  return (
    <div class={`field ${kind}`}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: it holds one of the two */}
      <label>
        <span>{label}</span>
        {kind === "lines" ? (
          <textarea rows={3} {...shared} />
        ) : (
          <input inputMode={kind === "number" ? "numeric" : "text"} {...shared} />
        )}
      </label>
      {alert}
    </div>
  );
}

function wholeNumber(text: string): number {
  if (/^\s*\d{1,9}\s*$/.test(text)) return Number(text);
  throw new Fault("give a whole number");
}

interface NumberProps<Value> {
  label: string;
  value: number | null;
  placeholder?: string;
  commit: Act<Value>;
}

export function NumberField({ value, commit, ...rest }: NumberProps<number>) {
  return <Field kind="number" value={String(value ?? "")} commit={(text) => commit(wholeNumber(text))} {...rest} />;
}

/** A number that may be left out. */
export function OptionalField({ value, commit, ...rest }: NumberProps<number | null>) {
  const read = (text: string) => commit(text.trim() ? wholeNumber(text) : null);
  return <Field kind="number" value={String(value ?? "")} commit={read} {...rest} />;
}

export function ColourField({ label, value, commit }: { label: string; value: string; commit: Act<Rgb> }) {
  const [alert, attempt] = useAttempt();
  const rgb = (hex: string): Rgb => {
    const number = Number.parseInt(hex.slice(1), 16);
    return [number >> 16, (number >> 8) & 255, number & 255];
  };
  return (
    <div class="field">
      <label>
        <span>{label}</span>
        <input
          type="color"
          value={value}
          onChange={({ currentTarget }) => attempt(() => commit(rgb(currentTarget.value)))}
        />
      </label>
      {alert}
    </div>
  );
}

export function Check({ label, value, commit }: { label: string; value: boolean; commit: Act<boolean> }) {
  const [alert, attempt] = useAttempt();
  return (
    <div>
      <label class="check">
        <input
          type="checkbox"
          checked={value}
          onChange={({ currentTarget }) => attempt(() => commit(currentTarget.checked))}
        />
        {label}
      </label>
      {alert}
    </div>
  );
}

interface ButtonProps {
  children: ComponentChildren;
  onClick: () => unknown;
  /** For a button that shows only a sign. */
  label?: string;
  /** Its key, which `keys.ts` looks for. */
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
}

export function Button({ label, shortcut, pressed, ...rest }: ButtonProps) {
  const title = [label, shortcut && `(${shortcut})`].filter(Boolean).join(" ") || undefined;
  return (
    <button
      type="button"
      title={title}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      aria-pressed={pressed}
      {...rest}
    />
  );
}

/** Holds an element that outlives it, since a 3D view is costly to make. */
export function Holder({ element, class: name }: { element: HTMLElement; class: string }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(element), [element]);
  return <div class={name} ref={holder} />;
}

/** Makes something when it is first needed. That gives undefined in a browser without WebGL. */
export function lazy3d<Made>(make: () => Made): () => Made | undefined {
  let made: { value?: Made } | undefined;
  return () => {
    try {
      made ??= { value: make() };
    } catch {
      made = {};
    }
    return made.value;
  };
}
