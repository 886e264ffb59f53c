/** `spectrum`: a configuration's statistics, its density at chosen frequencies, plot and export. */
import { extname, join } from "node:path";
import { shown } from "../config/quantity.js";
import { resolveSea, type Sea } from "../config/sea.js";
import { seaStatistics, spectralDensity } from "../config/sea-statistics.js";
import type { Forcing } from "../config/wave-forcing.js";
import { swanBoundary } from "../formats/buoy/swan-boundary.js";
import { spectrumSvg } from "../formats/plot/spectrum-plot.js";
import { textTable } from "../formats/report-text.js";
import type { SeaStatistics } from "../spectrum/statistics.js";
import { addBuoyOptions, type BuoyFlags, withBuoy } from "./buoy-files.js";
import { addConfigOptions, type ConfigFlags, loadConfig } from "./config-options.js";
import { writeFiles } from "./files.js";
import { spectrumPng } from "./spectrum-png.js";
import type { AddCommand } from "./terminal.js";

interface Flags extends ConfigFlags, BuoyFlags {
  readonly frequencies?: string;
  readonly out?: string;
  readonly swan?: string;
  readonly json?: boolean;
}

function parseFrequencies(list: string): number[] {
  return list.split(",").map((word) => {
    if (word.trim() !== "" && !Number.isNaN(Number(word))) return Number(word);
    throw new RangeError(`--frequencies must be numbers in Hz between commas, got ${shown(word)}`);
  });
}

/** Frequencies in Hz from a quarter of the peak to eight times it. */
function aroundPeak(tp: number | null): number[] {
  return Array.from({ length: 201 }, (_, n) => 2 ** (n / 40 - 2) / (tp ?? 10));
}

async function plots(sea: Sea, out: string): Promise<[string, string | Uint8Array][]> {
  const kind = extname(out).toLowerCase();
  if (kind === ".svg") return [[out, spectrumSvg(sea)]];
  if (kind === ".png") return [[out, await spectrumPng(sea)]];
  if (kind !== "") throw new RangeError(`--out must be a .svg, a .png or a folder, got ${out}`);
  const both = ["svg", "png"].map((type) => plots(sea, join(out, `spectrum.${type}`)));
  return (await Promise.all(both)).flat();
}

const figure = (value: number | null, unit = "") =>
  value === null ? "-" : `${Number(value.toPrecision(4))}${unit}`;

function statisticsText(of: SeaStatistics): string {
  const angle = (degrees: number) => `${Number(degrees.toFixed(1)) % 360}°`;
  const direction =
    of.directionDeg === null || of.meanDirection === null
      ? "-"
      : `to ${angle(of.directionDeg)} from +x toward +z; nautical, from ${angle(of.meanDirection)}`;
  return textTable([
    ["Hs", figure(of.hs, " m")],
    ["Tp", figure(of.tp, " s")],
    ["Tm01", figure(of.tm01, " s")],
    ["Tm02", figure(of.tm02, " s")],
    ["Te", figure(of.te, " s")],
    ["mean direction", direction],
    ["spread", figure(of.spread, "°")],
    ["slope variance", `${figure(of.slopeVariance)}, up to ${figure(of.slopeCutoff, " rad/m")}`],
  ]);
}

function forcingText({ spectrum, spreading, wind, regime, notes }: Forcing, at: number): string {
  const driven = wind
    ? [`${figure(wind.speed10, " m/s")} at 10 m`, `limited by ${wind.limitedBy}`]
    : [];
  const line = `waves[${at}]: ${[spectrum, `${spreading} spreading`, ...driven, regime].join(", ")}`;
  return [line, ...notes].join("\n  ");
}

export const addSpectrum: AddCommand = (program, terminal) => {
  const command = program
    .command("spectrum")
    .description("give a sea's statistics, and evaluate, plot or export its spectrum");
  addBuoyOptions(addConfigOptions(command))
    .option("--frequencies <list>", "give the density at these frequencies in Hz, as in 0.1,0.2")
    .option("--out <path>", "plot to a .svg or .png file, or to both in a folder")
    .option("--swan <file>", "write the sea as a boundary spectrum for the SWAN wave model")
    .option("--json", "print the densities, statistics and forcing as JSON, and nothing else")
    .action(async (path: string | undefined, flags: Flags) => {
      const config = withBuoy(loadConfig(path, flags, terminal), flags, terminal);
      const asked = flags.frequencies === undefined ? null : parseFrequencies(flags.frequencies);
      const sea = resolveSea(config);
      const statistics = seaStatistics(config);
      const frequency = asked ?? aroundPeak(statistics.tp);
      const density = spectralDensity(config, frequency);
      const files = flags.out === undefined ? [] : await plots(sea, flags.out);
      if (flags.swan !== undefined) files.push([flags.swan, swanBoundary(config)]);
      await writeFiles(files);
      for (const [file] of files) terminal.note(`Wrote ${file}`);
      if (config.swell)
        terminal.note("The swell bank is in a SWAN file, and in no figure or plot.");

      const { forcing } = sea;
      if (flags.json) {
        return terminal.print(JSON.stringify({ frequency, density, statistics, forcing }, null, 2));
      }
      const rows = frequency.map((f, at) => [String(f), density[at].toPrecision(6)]);
      const values = asked ? [textTable([["f (Hz)", "S (m²/Hz)"], ...rows])] : [];
      const parts = [statisticsText(statistics), forcing.map(forcingText).join("\n"), ...values];
      terminal.print(parts.filter(Boolean).join("\n\n"));
    });
};
