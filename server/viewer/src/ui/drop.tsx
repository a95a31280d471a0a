// Taking files, dropped anywhere on the page or chosen.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./button";
import { complain } from "./toasts";

type Opener = (file: File, ...others: File[]) => Promise<void>;

/** Covers the page while a file is dragged over it. Dragged text is left to the field that it is dropped in. */
export function DropTarget({ hint, open }: { hint: string; open: Opener }): JSX.Element | null {
  const [isDragging, setIsDragging] = useState(false);
  const latest = useRef(open);
  latest.current = open;
  useLayoutEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setIsDragging(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      const [file, ...others] = event.dataTransfer.files;
      if (event.type === "drop" && file) latest.current(file, ...others).catch(complain);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { signal: listening.signal, capture: true });
    return () => listening.abort();
  }, []);
  return isDragging ? <div class="drop dragging">{hint}</div> : null;
}

export function FileButton({ label, open }: { label: string; open: Opener }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = (chooser: HTMLInputElement): void => {
    const [file, ...others] = chooser.files ?? [];
    if (file) open(file, ...others).catch(complain);
    chooser.value = "";
  };
  return (
    <>
      <Button onClick={() => input.current?.click()}>{label}</Button>
      <input
        ref={input}
        hidden
        multiple
        type="file"
        aria-label={label}
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  );
}
