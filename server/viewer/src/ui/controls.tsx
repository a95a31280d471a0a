// Small controls that several screens share.

import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";

export function Bar({ share, colour }: { share: number; colour: string }): JSX.Element {
  return (
    <span class="bar">
      <span style={{ width: `${Math.min(1, Math.max(0, share)) * 100}%`, background: colour }} />
    </span>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="stack" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function Field({ label, children }: { label: string; children: (id: string) => JSX.Element }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

interface TabsProps<Name extends string> {
  names: readonly Name[];
  chosen: Name;
  onChoose(name: Name): void;
  children: ComponentChildren;
}

/** The side panel. The arrow keys move between its tabs. */
export function Tabs<Name extends string>({ names, chosen, onChoose, children }: TabsProps<Name>): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const index = (names.indexOf(chosen) + step) % names.length;
    onChoose(names[index] ?? chosen);
    list.current?.querySelectorAll("button")[index]?.focus();
  };
  const open = (name: Name): void => {
    onChoose(name);
    // On a phone the panel begins below the screen's edge, where a tap on its tab would seem to do nothing.
    requestAnimationFrame(() => list.current?.scrollIntoView({ block: "center" }));
  };
  return (
    <aside class="side">
      <div ref={list} role="tablist" onKeyDown={onKeyDown}>
        {names.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === chosen}
            tabIndex={name === chosen ? 0 : -1}
            onClick={() => open(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div key={chosen} class="stack" role="tabpanel" aria-label={chosen}>
        {children}
      </div>
    </aside>
  );
}
