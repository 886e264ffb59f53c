/** A panel of curves or points over two labelled axes. */
import { scaleLinear, scaleLog } from "d3-scale";
import {
  colourAt,
  element,
  GRID,
  HEIGHT,
  heading,
  INK,
  label,
  pixel,
  through,
  tickText,
  WIDTH,
} from "./svg.js";

type Point = readonly [x: number, y: number];

export interface Axis {
  /** With its unit. */
  readonly label: string;
  readonly log?: boolean;
  /** Without it, the axis fits the data. A linear one then includes 0. */
  readonly domain?: readonly [number, number];
}

export interface Series {
  /** For the legend, which appears when there are several series. */
  readonly label: string;
  /** Points that an axis cannot show, such as NaN or 0 on a logarithmic one, are left out. */
  readonly points: readonly Point[];
  readonly style?: "line" | "dashed" | "dots";
}

/** A shaded stretch of the x axis. */
export interface Stretch {
  readonly label: string;
  readonly from: number;
  readonly to: number;
}

export interface Chart {
  readonly title: string;
  readonly x: Axis;
  readonly y: Axis;
  readonly series: readonly Series[];
  readonly stretches?: readonly Stretch[];
}

const [LEFT, RIGHT, TOP, BOTTOM] = [72, WIDTH - 20, 56, HEIGHT - 52];

const canShow = (value: number, { log }: Axis) => Number.isFinite(value) && (!log || value > 0);

function scaleFor(axis: Axis, values: readonly number[], range: readonly number[]) {
  const least = values.reduce((a, b) => Math.min(a, b), axis.log ? Infinity : 0);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  const empty = axis.log ? [(most || 1) / 10, (most || 1) * 10] : [0, 1];
  const scale = (axis.log ? scaleLog() : scaleLinear()).range(range);
  scale.domain(axis.domain ?? (least < most ? [least, most] : empty));
  if (!axis.domain) scale.nice();
  const [from, to] = scale.domain();
  // Over more than a decade, a logarithmic axis has no room for a tick at every digit.
  const digits = !axis.log || to < 10 * from ? /^/ : to < 1000 * from ? /^[125]/ : /^1/;
  const ticks = scale.ticks(7).filter((tick) => digits.test(tick.toExponential(0)));
  return { at: (value: number) => scale(value), ticks };
}

type Scale = ReturnType<typeof scaleFor>;

function axes(chart: Chart, x: Scale, y: Scale): string[] {
  const line = (from: Point, to: Point) =>
    element("path", { d: through([from, to]), stroke: GRID });
  const middle = (TOP + BOTTOM) / 2;
  const frame = { x: LEFT, y: TOP, width: RIGHT - LEFT, height: BOTTOM - TOP };
  return [
    ...x.ticks.flatMap((tick) => [
      line([x.at(tick), TOP], [x.at(tick), BOTTOM]),
      label(tickText(tick), x.at(tick), BOTTOM + 14),
    ]),
    ...y.ticks.flatMap((tick) => [
      line([LEFT, y.at(tick)], [RIGHT, y.at(tick)]),
      label(tickText(tick), LEFT - 6, y.at(tick), { "text-anchor": "end" }),
    ]),
    element("rect", { ...frame, fill: "none", stroke: INK }),
    label(chart.x.label, (LEFT + RIGHT) / 2, BOTTOM + 36),
    label(chart.y.label, 0, 0, { transform: `translate(16 ${middle}) rotate(-90)` }),
  ];
}

function shading(stretch: Stretch, index: number, x: Scale): string {
  const [from, to] = [
    Math.max(x.at(stretch.from) || LEFT, LEFT),
    Math.min(x.at(stretch.to), RIGHT),
  ];
  if (!(to > from)) return "";
  const box = { x: pixel(from), y: TOP, width: pixel(to - from), height: BOTTOM - TOP };
  const fits = to - from > 6 * stretch.label.length;
  return (
    element("rect", { ...box, fill: colourAt(index + 4), opacity: 0.13 }) +
    (fits ? label(stretch.label, (from + to) / 2, TOP - 10) : "")
  );
}

function marks(points: readonly Point[], style: Series["style"], index: number): string {
  if (points.length === 0) return "";
  const pen = { fill: "none", stroke: colourAt(index), "stroke-linejoin": "round" };
  if (style === "dots") {
    const d = points.map((point) => `${through([point])}h0.1`).join("");
    return element("path", { d, ...pen, "stroke-width": 5, "stroke-linecap": "round" });
  }
  const dashes = style === "dashed" ? "5 4" : "none";
  return element("path", {
    d: through(points),
    ...pen,
    "stroke-width": 1.8,
    "stroke-dasharray": dashes,
  });
}

function legend(series: readonly Series[]): string[] {
  if (series.length < 2) return [];
  return series.flatMap(({ label: text, style }, index) => {
    const y = TOP + 16 * (index + 1);
    const sample = [RIGHT - 30, RIGHT - 8].map((x): Point => [x, y]);
    return [marks(sample, style, index), label(text, RIGHT - 36, y, { "text-anchor": "end" })];
  });
}

/** The panel's markup, for `svgFigure`. */
export function chartPanel(chart: Chart): string {
  const shown = chart.series.map(({ points }) =>
    points.filter(([x, y]) => canShow(x, chart.x) && canShow(y, chart.y)),
  );
  const x = scaleFor(
    chart.x,
    shown.flat().map((point) => point[0]),
    [LEFT, RIGHT],
  );
  const y = scaleFor(
    chart.y,
    shown.flat().map((point) => point[1]),
    [BOTTOM, TOP],
  );
  const curves = shown.map((points, index) =>
    marks(
      points.map((point) => [x.at(point[0]), y.at(point[1])]),
      chart.series[index].style,
      index,
    ),
  );
  // A nested svg cuts off what leaves the frame, and unlike a clip path needs no unique id.
  const [width, height] = [RIGHT - LEFT, BOTTOM - TOP];
  const frame = { x: LEFT, y: TOP, width, height, viewBox: `${LEFT} ${TOP} ${width} ${height}` };
  return [
    heading(chart.title),
    ...(chart.stretches ?? []).map((stretch, index) => shading(stretch, index, x)),
    ...axes(chart, x, y),
    element("svg", frame, ...curves),
    ...legend(chart.series),
  ].join("");
}
