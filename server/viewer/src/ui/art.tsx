// The pixel art, placed among text.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Appearance, figureOf } from "../art/figures";
import { type IconName, iconOf } from "../art/icons";
import { contextOf } from "../art/pixels";
import { tileKey, tileOf } from "../art/tiles";

export function Art({ image, scale = 2 }: { image: HTMLCanvasElement; scale?: number }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = image;
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const context = contextOf(canvas.current);
    context.clearRect(0, 0, image.width, image.height);
    context.drawImage(image, 0, 0);
  }, [image]);
  const size = { width: `${width * scale}px`, height: `${height * scale}px` };
  return <canvas ref={canvas} class="art" width={width} height={height} style={size} />;
}

export function Icon({ name, scale = 2 }: { name: IconName; scale?: number }): JSX.Element {
  return <Art image={iconOf(name)} scale={scale} />;
}

export function Portrait({ of, scale = 2 }: { of: Appearance; scale?: number }): JSX.Element {
  return <Art image={figureOf(of).portrait} scale={scale} />;
}

export function Tile({ look }: { look: number }): JSX.Element {
  return <Art image={useMemo(() => tileOf(tileKey(look, 0, 0, 0)).canvas(), [look])} />;
}
