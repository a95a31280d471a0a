// The field in which a world is named.

import type { JSX } from "preact";
import { Field } from "./controls";

export function NameField({ name, onInput }: { name: string; onInput(name: string): void }): JSX.Element {
  return (
    <Field label="Name">
      {(id) => (
        <input
          id={id}
          required
          value={name}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}
