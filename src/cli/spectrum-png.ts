/** The spectrum's figure as a PNG, drawn by resvg in WebAssembly with a font that ships with it. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import type { Sea } from "../config/sea.js";
import { spectrumSvg } from "../formats/plot/spectrum-plot.js";

const packaged = (path: string) => readFileSync(createRequire(import.meta.url).resolve(path));

let started: Promise<void> | undefined;

/** The bytes of the PNG file. */
export async function spectrumPng(sea: Sea): Promise<Uint8Array> {
  started ??= initWasm(packaged("@resvg/resvg-wasm/index_bg.wasm"));
  await started;
  const font = packaged("@fontsource/abeezee/files/abeezee-latin-400-normal.woff2");
  return new Resvg(spectrumSvg(sea), { font: { fontBuffers: [font] } }).render().asPng();
}
