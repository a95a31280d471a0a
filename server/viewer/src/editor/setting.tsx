// One value of the scenario as a field of a form, with what the server says of it underneath.

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { type Path, pointerTo } from "./document";
import type { Draft } from "./draft";

interface SettingProps {
  draft: Draft;
  path: Path;
  label: string;
  /** A whole number, any text, or one of these values. */
  type?: "number" | "text" | unknown[];
  /** What holds while the field is empty. */
  fallback?: unknown;
  meaning?: string;
  /** Writes the value, where that takes more than setting it at its path. */
  write?(value: unknown): void;
}

export function Setting(props: SettingProps): JSX.Element {
  const { draft, path, label, type = "number", fallback, meaning, write = (value) => draft.set(path, value) } = props;
  const id = useId();
  // Half a number, such as "-", stays in the field while it is typed, though it is no value yet.
  const [typed, setTyped] = useState<string | null>(null);
  const isReadable = (text: string): boolean => type !== "number" || /^\s*(-?\d+)?\s*$/.test(text);
  const pointer = pointerTo(path).toLowerCase();
  const mistake = isReadable(typed ?? "")
    ? draft.mistakes.find((each) => each.pointer.toLowerCase() === pointer)?.message
    : "This is not a whole number, so it is not set.";
  const take = (text: string): void => {
    setTyped(text);
    if (Array.isArray(type)) write(type.find((choice) => String(choice) === text));
    else if (isReadable(text)) write(text.trim() === "" ? undefined : type === "text" ? text : Number(text));
  };
  const shown = typed ?? String(draft.get(path) ?? "");
  const field = {
    id,
    onFocus: () => draft.beginChange(),
    onBlur: () => setTyped(null),
    "aria-invalid": mistake !== undefined,
    "aria-describedby": `${id}-mistake`,
  };
  return (
    <div class={`setting ${Array.isArray(type) ? "choice" : type} ${shown ? "given" : ""}`} title={meaning}>
      <label for={id}>{label}</label>
      {Array.isArray(type) ? (
        <select {...field} value={shown.toLowerCase()} onChange={(event) => take(event.currentTarget.value)}>
          <option value="">{shown ? "(unset)" : String(fallback ?? "")}</option>
          {type.map((choice) => (
            <option key={choice}>{String(choice)}</option>
          ))}
        </select>
      ) : (
        <input
          {...field}
          inputMode={type === "number" ? "numeric" : "text"}
          value={shown}
          placeholder={String(fallback ?? "")}
          onInput={(event) => take(event.currentTarget.value)}
        />
      )}
      <p id={`${id}-mistake`} class="mistake" role="alert">
        {mistake}
      </p>
    </div>
  );
}
