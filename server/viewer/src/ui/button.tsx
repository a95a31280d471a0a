// Buttons, with words or with a symbol.

import type { ComponentChildren, JSX } from "preact";
import { type Action, useAction } from "./action";
import { complain } from "./toasts";

interface ButtonProps {
  children: ComponentChildren;
  onClick: Action;
  look?: string;
  title?: string;
  label?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** Whether quick clicks are each meant, as on a button that steps or zooms. */
  repeats?: boolean;
}

export function Button({ look = "", label, pressed, repeats, onClick, ...rest }: ButtonProps): JSX.Element {
  const [start, isBusy] = useAction(repeats ? () => void Promise.resolve(onClick()).catch(complain) : onClick);
  return (
    <button
      type="button"
      class={`button ${look}`}
      aria-label={label}
      aria-pressed={pressed}
      aria-busy={isBusy}
      data-repeats={repeats}
      onClick={start}
      {...rest}
    />
  );
}

const SYMBOLS = {
  play: "M1 0h2v1h1v1h1v1h1v1H5v1H4v1H3v1H1z",
  pause: "M1 0h2v7H1zM4 0h2v7H4z",
  step: "M0 0h1v1h1v1h1v1h1v1H3v1H2v1H1v1H0zM5 0h2v7H5z",
  plus: "M3 0h1v3h3v1H4v3H3V4H0V3h3z",
  minus: "M0 3h7v1H0z",
  fit: "M0 0h3v1H1v2H0zM4 0h3v3H6V1H4zM0 4h1v2h2v1H0zM6 4h1v3H4V6h2z",
  close: "M0 0h1v1h1v1h1v1h1V2h1V1h1V0h1v1H6v1H5v1H4v1h1v1h1v1h1v1H6V6H5V5H4V4H3v1H2v1H1v1H0V6h1V5h1V4h1V3H2V2H1V1H0z",
  help: "M2 0h3v1h1v2H5v1H4v1H3V3h1V2h1V1H2v1H1V1h1zM3 6h1v1H3z",
  pencil: "M5 0h1v1h1v1H6v1H5v1H4v1H3v1H2v1H0V5h1V4h1V3h1V2h1V1h1z",
};

export function Glyph({ name }: { name: keyof typeof SYMBOLS }): JSX.Element {
  return (
    <svg class="symbol" viewBox="0 0 7 7" aria-hidden="true">
      <path d={SYMBOLS[name]} />
    </svg>
  );
}

type SymbolButtonProps = Omit<ButtonProps, "children"> & { symbol: keyof typeof SYMBOLS; label: string };

export function SymbolButton({ symbol, look = "", ...rest }: SymbolButtonProps): JSX.Element {
  return (
    <Button look={`square ${look}`} title={rest.label} {...rest}>
      <Glyph name={symbol} />
    </Button>
  );
}
