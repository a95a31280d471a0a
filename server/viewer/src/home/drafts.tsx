// The editor's unsaved work in this browser.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { readScenario, valueAt } from "../editor/document";
import { discardDraft, type KeptDraft, keptDrafts, routeToDraft } from "../editor/shelf";
import { linkTo } from "../route";
import { SymbolButton } from "../ui/button";
import { Section } from "../ui/controls";
import { DeleteDialog } from "../ui/dialog";
import { dated } from "../world/words";

function titleOf({ text, name }: KeptDraft): string {
  return String(valueAt(readScenario(text), ["name"]) || name || "Untitled");
}

export function Drafts(): JSX.Element | null {
  const [going, setGoing] = useState<KeptDraft | null>(null);
  const drafts = useMemo(() => keptDrafts().map((draft) => ({ draft, title: titleOf(draft) })), [going]);
  if (drafts.length === 0) return null;
  return (
    <Section title="Your drafts">
      <ul class="worlds">
        {drafts.map(({ draft, title }) => (
          <li key={draft.id} class="plate row">
            <div class="grow">
              <a class="clipped" href={linkTo(routeToDraft(draft))}>
                {title}
              </a>
              <p class="muted">
                {draft.name ? `Unsaved changes to ${draft.name}` : "Only in this browser"}
                {draft.changedAt && ` · ${dated(draft.changedAt)}`}
              </p>
            </div>
            <SymbolButton symbol="close" label={`Discard the draft of ${title}`} onClick={() => setGoing(draft)} />
          </li>
        ))}
      </ul>
      {going && (
        <DeleteDialog
          what={`The draft of ${titleOf(going)}`}
          run={() => discardDraft(going.id)}
          onClose={() => setGoing(null)}
        />
      )}
    </Section>
  );
}
