/** Every fault that the audit names, as a switch of the plain port and the words due in its finding. */
import type { PlainSea, PortOptions } from "./plain-port.js";

export const WIND = { windSpeed: 10, fetch: 100_000, directionDeg: 30 };

/** One cascade with no stated band, as most ports have. */
export const plainSea = (resolution: number, changes: Partial<PlainSea> = {}): PlainSea => ({
  resolution,
  waves: [WIND],
  cascades: [{ patchSize: 250 }],
  ...changes,
});

export interface PlantedFault {
  readonly name: string;
  readonly fault: string;
  readonly words: RegExp;
  readonly sea?: Partial<PlainSea>;
  readonly options?: PortOptions;
  /** The least resolution that shows it. Default 64. */
  readonly resolution?: number;
}

const row = (fault: string, list: [string, RegExp, Partial<PlantedFault>?][]): PlantedFault[] =>
  list.map(([name, words, more]) => ({ fault, name, words, ...more }));

const withFields = (...fields: string[]) => ({ options: { fields } });

export const PLANTED: readonly PlantedFault[] = [
  ...row("variance", [
    ["times-8", /Hs is 2\.[789]\d* times.*√\(2 P Δk²\)/],
    ["times-4", /·√\(P Δk²\),/],
    ["times-2", /√\(P Δk²\/2\)/],
    ["no-cell-area", /cell's area Δk²/],
    ["per-hertz", /per Hz is taken as one per rad\/s/],
  ]),
  ...row("spectrum-shape", [
    ["no-group-speed", /lacks the factor dω\/dk/],
    ["no-inverse-k", /lacks the factor 1\/k/],
    ["fetch-in-km", /fetch is in km/, { sea: { cascades: [{ patchSize: 60 }] } }],
    [
      "sigmas-swapped",
      /two σ are swapped/,
      { sea: { cascades: [{ patchSize: 4000 }] }, resolution: 256 },
    ],
  ]),
  ...row("spreading", [
    [
      "cos2-whole-circle",
      /cos² is taken over the whole circle/,
      { sea: { waves: [{ ...WIND, spreading: "half-plane" }] } },
    ],
    [
      "half-circle-norm",
      /normalised on half of the circle/,
      { sea: { cascades: [{ patchSize: 100 }] } },
    ],
    ["d-outside-root", /outside the square root/],
  ]),
  ...row("dispersion", [
    ["bracket", /misplaced bracket/],
    ["deep-evolution", /as in deep water/, { sea: { depth: 10 } }],
    ["no-current", /current is left out/, { sea: { current: [0.5, 0] } }],
    ["slow-clock", /ω is 0\.(9|899|901) times.*one factor on every frequency/],
  ]),
  ...row("direction", [
    ["upwind", /travel to 2[01]\d°.*run upwind/, { sea: { current: [0.5, 0] } }],
    ["degrees-as-radians", /degrees are taken as radians/],
    ["axes-exchanged", /axes are exchanged/],
    ["transposed", /axes are exchanged/, { sea: { current: [0.5, 0] }, ...withFields("dx", "dz") }],
    ["flipped-rows", /flipRows/, withFields("dx", "dz", "hz")],
  ]),
  ...row("choppiness-sign", [["negated-displacement", /choppiness of -1/, withFields("dx")]]),
  ...row("derivative", [
    ["not-hermitian", /not Hermitian/, withFields("dx")],
    ["finite-differences", /finite differences/, withFields("hx", "hz")],
  ]),
  ...row("nyquist", [["keeps-nyquist", /Nyquist lines/, withFields("dx", "hx", "hz")]]),
];
