/** The panel: the gates' verdict, the sea's heights and spectrum, and what it costs. */
import type { OceanReport } from "spectral-ocean";
import { element, fillTable, isRoomy, withText } from "./page.js";
import { drawSpectrum } from "./spectrum-chart.js";
import type { Viewer } from "./viewer.js";

const figure = (value: number | null | undefined) => value?.toPrecision(3) ?? "";

function showReport(report: OceanReport): void {
  const { checks, hs, cascades, notes, adapter } = report;
  const passed = checks.filter(({ status }) => status === "passed");
  element("verdict").textContent = `passed ${passed.length} of ${checks.length} checks`;
  fillTable("heights", [
    ["Adapter", adapter ?? ""],
    ["Cascades", cascades.map(({ resolution }) => `${resolution}²`).join(" + ")],
    ...Object.entries(hs).map(([name, value]) => [`Hs ${name}`, `${figure(value)} m`]),
  ]);
  drawSpectrum(report);
  element("notes").replaceChildren(...notes.map((note) => withText("li", note)));
  fillTable("checks", [
    ["Check", "Measured", "Limit"],
    ...checks.map(({ name, value, limit }) => [
      name,
      ...[value, limit].map((one) => one?.toExponential(1) ?? ""),
    ]),
  ]);
}

function showCosts({ ocean, gpuTimes, frameTime, look }: Viewer): void {
  const { liveBytes, peakBytes, dispatchesPerStep } = ocean.resources();
  const atMost = (ms?: number) => (ms === undefined ? "not timed" : `≤ ${ms.toFixed(2)} ms`);
  const gpuRows = [
    [`GPU tick, ${dispatchesPerStep} dispatches`, atMost(gpuTimes?.tick)],
    ["GPU drawing", atMost(gpuTimes?.drawing)],
  ];
  fillTable("costs", [
    ["Frame", look.paused ? "paused" : `${frameTime.toFixed(1)} ms`],
    ...(ocean.backend.name === "cpu" ? [] : gpuRows),
    ["Memory of the sea", `${figure(liveBytes / 1e6)} MB, peak ${figure(peakBytes / 1e6)}`],
  ]);
}

export function addPanel(viewer: Viewer): void {
  const panel = element<HTMLDetailsElement>("panel");
  panel.hidden = false;
  panel.open = isRoomy();
  let shown: OceanReport | undefined;
  // The report follows the sea through a change, and is otherwise the same object.
  const refresh = () => {
    if (shown !== viewer.ocean.report) showReport(viewer.ocean.report);
    shown = viewer.ocean.report;
    showCosts(viewer);
  };
  refresh();
  viewer.addEventListener("sea", refresh);
  setInterval(refresh, 500);
}
