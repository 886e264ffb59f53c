/** The parts that every plot is made of. A plot is one panel, and a figure is a row of them. */
import { escapeMarkup } from "../report-markup.js";

/** A panel's size in pixels. */
export const WIDTH = 520;
export const HEIGHT = 420;

export const INK = "#1c2733";
export const GRID = "#d5dbe1";

/** Colours that stay apart for colour-blind readers (Okabe and Ito 2008). */
const PALETTE = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"];

export const colourAt = (index: number) => PALETTE[index % PALETTE.length];

type Attributes = Readonly<Record<string, string | number>>;

/** A coordinate, to a tenth of a pixel. */
export const pixel = (value: number) => Math.round(value * 10) / 10;

/** An element, with its attributes escaped. `children` is markup. */
export function element(name: string, attributes: Attributes, ...children: string[]): string {
  const listed = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${escapeMarkup(String(value))}"`,
  );
  return `<${name}${listed.join("")}>${children.join("")}</${name}>`;
}

/** Text, centred on a point unless `attributes` say otherwise. */
export function label(text: string, x: number, y: number, attributes: Attributes = {}): string {
  const place = { x: pixel(x), y: pixel(y + 4), "text-anchor": "middle" };
  return element("text", { ...place, ...attributes }, escapeMarkup(text));
}

/** The path data of straight lines through points. */
export function through(points: readonly (readonly [number, number])[]): string {
  return `M${points.map(([x, y]) => `${pixel(x)} ${pixel(y)}`).join("L")}`;
}

/** A panel's title. */
export function heading(text: string): string {
  return label(text, WIDTH / 2, 20, { "font-size": 15 });
}

/** A number for a tick, in plain characters that every font has. */
export function tickText(value: number): string {
  const size = Math.abs(value);
  const short = Number(value.toPrecision(6));
  return size !== 0 && (size < 1e-3 || size >= 1e6) ? short.toExponential() : String(short);
}

/** A whole SVG document of panels side by side. It can also stand inline in HTML. */
export function svgFigure(...panels: string[]): string {
  const width = WIDTH * panels.length;
  return element(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      width,
      height: HEIGHT,
      viewBox: `0 0 ${width} ${HEIGHT}`,
      "font-family": "sans-serif",
      "font-size": 12,
      fill: INK,
    },
    element("rect", { width, height: HEIGHT, fill: "white" }),
    ...panels.map((panel, at) => element("g", { transform: `translate(${at * WIDTH})` }, panel)),
  );
}
