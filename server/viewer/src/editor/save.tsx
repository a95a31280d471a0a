// Saving on the server. It replaces nothing but the version that the draft began from, unless it is told to.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ScenarioEntry } from "undercroft-client";
import { Button } from "../ui/button";
import { Field } from "../ui/controls";
import { Dialog, Form } from "../ui/dialog";
import { useFetched } from "../ui/fetched";
import { announce } from "../ui/toasts";
import type { Draft } from "./draft";

const LONGEST_NAME = 56;

/** What the server takes as a name, from whatever was typed. Empty if nothing of it will do. */
function asName(typed: string): string {
  if (/^[a-z0-9][\w.-]{0,63}$/i.test(typed)) return typed;
  const unaccented = typed.normalize("NFKD").replace(/\p{M}/gu, "");
  return (unaccented.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-").slice(0, LONGEST_NAME);
}

/** Its own name if it has one that can be saved under, and otherwise one that is free. */
function suggestedName({ copy, title }: Draft, entries: ScenarioEntry[]): string {
  const entryNamed = (name: string): ScenarioEntry | undefined => entries.find((entry) => entry.name === name);
  if (copy.name && !entryNamed(copy.name)?.built_in) return copy.name;
  const stem = copy.name ? `my-${copy.name}` : asName(title).toLowerCase() || "dungeon";
  let name = stem;
  for (let number = 2; entryNamed(name); number++) name = `${stem}-${number}`;
  return name;
}

export function SaveDialog({ draft, onClose }: { draft: Draft; onClose(): void }): JSX.Element {
  const listed = useFetched(draft.client.scenarios, "scenarios");
  const [typed, setTyped] = useState<string | null>(null);
  const [clashingName, setClashingName] = useState<string | null>(null);
  const shown = typed ?? suggestedName(draft, listed.value ?? []);
  const save = async (overwrites: boolean): Promise<void> => {
    const entries = await draft.client.scenarios();
    const name = asName(typed ?? suggestedName(draft, entries));
    if (!name) throw new Error("A name needs a Latin letter or a digit. The title may be in any script.");
    if (entries.some((entry) => entry.name === name && entry.built_in))
      throw new Error(`"${name}" is built in. Save this under another name.`);
    const clash = await draft.copy.save(name, overwrites);
    draft.check();
    if (clash) {
      setTyped(name);
      setClashingName(name);
      const cause = clash === "taken" ? "is the name of another scenario" : "has been saved since this draft began";
      throw new Error(`"${name}" ${cause}. To keep both, give this one another name.`);
    }
    announce(`Saved as ${name}`);
    onClose();
  };
  const overwrite = clashingName === shown && (
    <Button look="danger" onClick={() => save(true)}>
      Overwrite it
    </Button>
  );
  return (
    <Dialog title="Save on the server" onClose={onClose}>
      <Form
        action={shown === draft.copy.name ? "Replace it" : "Save it"}
        onSubmit={() => save(false)}
        others={overwrite}
      >
        <Field label="Save as">
          {(id) => <input id={id} required value={shown} onInput={(event) => setTyped(event.currentTarget.value)} />}
        </Field>
        {asName(shown) && asName(shown) !== shown && <p class="muted">Its name will be {asName(shown)}.</p>}
      </Form>
    </Dialog>
  );
}
