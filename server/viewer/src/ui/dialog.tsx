// Dialogs. Each opens with the focus on its field or its main action, so that Enter does what it is there for.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "undercroft-client";
import { type Action, useAction } from "./action";
import { Button, SymbolButton } from "./button";
import { messageOf } from "./toasts";

interface DialogProps {
  title: string;
  children: ComponentChildren;
  onClose(): void;
}

export function Dialog({ title, children, onClose }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("input:not([hidden]), [type=submit]")?.focus();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
  }, []);
  return (
    <dialog ref={dialog} class="plate" aria-label={title} onClose={onClose}>
      <div class="stack">
        <div class="row">
          <h2 class="grow">{title}</h2>
          <SymbolButton symbol="close" label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

function mistakesOf(error: unknown): string[] {
  const listed = error instanceof Problem ? error.errors : [];
  return listed.length > 0 ? listed.map(({ pointer, message }) => `${pointer}: ${message}`) : [messageOf(error)];
}

interface FormProps {
  /** The words on its button. */
  action: string;
  onSubmit: Action;
  look?: string;
  children: ComponentChildren;
  /** Buttons to stand beside its own. */
  others?: ComponentChildren;
}

/** Says under its fields why its action failed. */
export function Form({ action, onSubmit, look = "primary", children, others }: FormProps): JSX.Element {
  const [mistakes, setMistakes] = useState<string[]>([]);
  const [start, isBusy] = useAction(onSubmit, (error) => setMistakes(mistakesOf(error)));
  const submit = (event: Event): void => {
    event.preventDefault();
    setMistakes([]);
    void start();
  };
  return (
    <form class="stack" onSubmit={submit} onInput={() => setMistakes([])}>
      {children}
      {mistakes.map((mistake) => (
        <p key={mistake} class="mistake" role="alert">
          {mistake}
        </p>
      ))}
      <div class="row wrap">
        <button type="submit" class={`button ${look}`} aria-busy={isBusy}>
          {action}
        </button>
        {others}
      </div>
    </form>
  );
}

export interface Deletion {
  what: string;
  run: Action;
}

export function DeleteDialog({ what, run, onClose }: Deletion & { onClose(): void }): JSX.Element {
  const submit = async (): Promise<void> => {
    await run();
    onClose();
  };
  return (
    <Dialog title="Delete for good?" onClose={onClose}>
      <Form action="Delete" look="danger" onSubmit={submit} others={<Button onClick={onClose}>Keep</Button>}>
        <p>{what}</p>
      </Form>
    </Dialog>
  );
}
