/** The waves of one band of wavenumbers, as the elevation and discharge that a coast is given. */
import type { Modes } from "../spectrum/modes.js";
import { dischargePotential, swellPotential } from "./discharge.js";
import { type Growth, type ModeSum, modeSums } from "./mode-sum.js";
import { Moments, omittedMoments } from "./moments.js";
import type { PairKernel } from "./pair-kernel.js";
import { strongestPairs } from "./pairs.js";
import { sumOf, type Waves } from "./point.js";
import { addSwell, type SwellWave } from "./swell.js";

/** What a donor is made from. */
export interface DonorSettings {
  readonly cascades: readonly Modes[];
  readonly growths: readonly (Growth | undefined)[];
  readonly swell: readonly SwellWave[];
  /** [kMin, kMax) in rad/m. */
  readonly band: readonly [number, number];
  /** How many ±k pairs of that band are summed. */
  readonly count: number;
}

/** What a hand-off leaves out. An RMS is over space and time, and a bound holds everywhere. */
export interface Omission {
  /** In m, of the pairs that are in the band but too weak to be summed. */
  readonly elevationRms: number;
  readonly elevationBound: number;
  /** In m²/s, of the length of those pairs' discharge. */
  readonly dischargeRms: number;
  readonly dischargeBound: number;
  /** The RMS elevation in m of the waves outside the band. */
  readonly outOfBandRms: number;
}

export class Donor {
  /** How many pairs of each cascade are summed. */
  readonly counts: readonly number[];
  /** The swell bank's waves that are in the band. */
  readonly swell: readonly SwellWave[];
  readonly omitted: Omission;
  readonly #elevations: ModeSum[];
  readonly #potentials: ModeSum[];

  /** @param kernel Is taken over: any sums that it held are lost. */
  constructor({ cascades, growths, swell, band, count }: DonorSettings, kernel: PairKernel) {
    const isIn = (k: number) => k >= band[0] && k < band[1];
    const parts = cascades.map((modes) => filter(modes, isIn));
    const elevations = parts.map(({ modes }) => modes);
    const potentials = elevations.map((modes, slot) => dischargePotential(modes, growths[slot]));
    const { cells } = strongestPairs(elevations, count);
    const both = [...elevations, ...potentials];
    const sums = modeSums(kernel, both, [], [...cells, ...cells], Infinity);
    this.counts = cells.map(({ length }) => length);
    const isUsed = (_: ModeSum, slot: number) => this.counts[slot] > 0;
    this.#elevations = sums.slice(0, cells.length).filter(isUsed);
    this.#potentials = sums.slice(cells.length).filter(isUsed);
    this.swell = swell.filter(({ kx, kz }) => isIn(Math.hypot(kx, kz)));

    const elevation = omittedMoments(elevations, cells);
    const potential = omittedMoments(potentials, cells);
    const outside = new Moments().addSwell(swell.filter((wave) => !this.swell.includes(wave)));
    this.omitted = {
      elevationRms: Math.sqrt(elevation.heightVariance),
      elevationBound: elevation.heightBound,
      dischargeRms: Math.sqrt(potential.slopeXX + potential.slopeZZ),
      dischargeBound: potential.slopeBound,
      outOfBandRms: Math.sqrt(parts.reduce((sum, { lost }) => sum + lost, outside.heightVariance)),
    };
  }

  /** At a time in s: the waves whose height is the elevation, and whose slope is the discharge. */
  at(time: number): { elevation: Waves; potential: Waves } {
    const waves = (sums: readonly ModeSum[], bank: readonly SwellWave[]) =>
      sumOf([
        ...sums.map((sum) => sum.evolve(time).shape),
        { addTo: (point, qx, qz) => addSwell(point, bank, qx, qz, time) },
      ]);
    return {
      elevation: waves(this.#elevations, this.swell),
      potential: waves(this.#potentials, this.swell.map(swellPotential)),
    };
  }
}

/** The modes whose wavenumber passes, and the height variance in m² of the others. */
function filter(whole: Modes, passes: (k: number) => boolean): { modes: Modes; lost: number } {
  const { size, reach } = whole;
  const spacing = (2 * Math.PI) / whole.patchSize;
  const coefficients = whole.coefficients.slice();
  let lost = 0;
  for (let z = -reach; z <= reach; z++) {
    for (let x = -reach; x <= reach; x++) {
      if (passes(spacing * Math.sqrt(x * x + z * z))) continue;
      const at = 2 * ((z + size / 2) * size + x + size / 2);
      lost += 2 * (coefficients[at] ** 2 + coefficients[at + 1] ** 2);
      coefficients[at] = coefficients[at + 1] = 0;
    }
  }
  return { modes: { ...whole, coefficients }, lost };
}
