// The rules as a form, laid out from the server's own schema. It writes the scenario's patch.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Portrait } from "../ui/art";
import { Section } from "../ui/controls";
import { Loaded, useFetched } from "../ui/fetched";
import { titled } from "../world/words";
import { type Path, valueAt } from "./document";
import type { Draft } from "./draft";
import type { EditorProps } from "./palette";
import { isOfType, membersOf, resolved, type Schema } from "./schema";
import { Setting } from "./setting";

interface PartProps {
  draft: Draft;
  root: Schema;
  schema: Schema;
  /** Within the rules. */
  path: Path;
}

function inForce(draft: Draft, path: Path): unknown {
  return valueAt(draft.scene?.lore.rules, path);
}

/** A patch replaces a list whole, so the list in force is copied into the file before an item of it is changed. */
function writeRule(draft: Draft, path: Path, value: unknown): void {
  const depth = path.findIndex((key) => typeof key === "number");
  const list = path.slice(0, depth);
  if (depth >= 0 && draft.get(["rules", ...list]) === undefined) {
    const withoutNulls = JSON.stringify(inForce(draft, list), (_, member) => member ?? undefined);
    draft.set(["rules", ...list], JSON.parse(withoutNulls));
  }
  draft.set(["rules", ...path], value);
}

function fieldTypeOf(schema: Schema): "number" | "text" | unknown[] | undefined {
  if (schema.enum) return schema.enum.filter((choice) => choice !== null);
  if (isOfType(schema, "boolean")) return [true, false];
  if (isOfType(schema, "integer")) return "number";
  return isOfType(schema, "string") ? "text" : undefined;
}

function Group({ label, ...part }: PartProps & { label: string }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary title={part.schema.description}>{label}</summary>
      {isOpen && <Members {...part} />}
    </details>
  );
}

/** A field for each plain value, then a group for each object or list that has something in it. */
function Members({ draft, root, schema, path, except }: PartProps & { except?: string }): JSX.Element {
  const fields: JSX.Element[] = [];
  const groups: JSX.Element[] = [];
  for (const [key, member] of membersOf(root, schema, inForce(draft, path))) {
    const at = [...path, key];
    const [value, type] = [inForce(draft, at), fieldTypeOf(member)];
    const label = typeof key === "number" ? `${titled(String(path.at(-1)))} ${key + 1}` : titled(key);
    if (type) {
      fields.push(
        <Setting
          key={at.join()}
          {...{ draft, label, type }}
          path={["rules", ...at]}
          fallback={value ?? member.default}
          meaning={member.description}
          write={(typed) => writeRule(draft, at, typed)}
        />,
      );
    } else if (value && key !== except && membersOf(root, member, value).length > 0) {
      groups.push(<Group key={at.join()} {...{ draft, root, label }} schema={member} path={at} />);
    }
  }
  return <div>{[...fields, ...groups]}</div>;
}

function RulesForm({ draft, root }: { draft: Draft; root: Schema }): JSX.Element {
  const [picked, setPicked] = useState(draft.scene?.lore.tiers("nutrient")[0]?.species);
  const all = draft.scene?.lore.allSpecies ?? [];
  const chosen = all.find(({ name }) => name === picked) ?? all[0];
  const rules = resolved(root, root.properties?.rules ?? {});
  const bySpecies = resolved(root, rules.properties?.species ?? {});
  const species = resolved(root, bySpecies.additionalProperties as Schema);
  return (
    <>
      <p class="muted">
        An empty field keeps the value that it shows. New species, states and skills are written in the File tab.
      </p>
      {chosen && (
        <Section title="Species">
          <div class="row">
            <Portrait of={chosen} />
            <select
              class="grow"
              aria-label="Species to change"
              value={chosen.name}
              onChange={(event) => setPicked(event.currentTarget.value)}
            >
              {all.map(({ name }) => (
                <option key={name} value={name}>
                  {titled(name)}
                </option>
              ))}
            </select>
          </div>
          <Members draft={draft} root={root} schema={species} path={["species", chosen.name]} />
        </Section>
      )}
      <Section title="The game">
        <Members draft={draft} root={root} schema={rules} path={[]} except="species" />
      </Section>
    </>
  );
}

export function RulesPanel({ draft }: EditorProps): JSX.Element {
  const schema = useFetched(draft.client.scenarioSchema, "schema");
  if (!draft.scene || !draft.isWellFormed) return <p class="muted">The form needs a valid file.</p>;
  return (
    <Loaded from={schema} waiting="Reading the rules…">
      {(root) => <RulesForm draft={draft} root={root as Schema} />}
    </Loaded>
  );
}
