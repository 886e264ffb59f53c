/** The waves of one band of wavenumbers, as the elevation and discharge that a coast is given. */
import type { Modes } from "../spectrum/modes.js";
import { dischargePotential, swellChangePotential, swellPotential } from "./discharge.js";
import { PairChooser } from "./kept-pairs.js";
import { type ModeSum, modeSums } from "./mode-sum.js";
import { Moments, omittedMoments } from "./moments.js";
import type { PairKernel } from "./pair-kernel.js";
import { sumOf, type Waves } from "./point.js";
import { type Conditions, runningSlots } from "./state.js";
import { type SwellWave, swellWaves } from "./swell.js";

/** [kMin, kMax) in rad/m. */
type Band = readonly [number, number];

/** Chooses the `count` strongest ±k pairs of a band. */
export function bandChooser(band: Band, count: number): PairChooser {
  return new PairChooser(count, (modes) => inBand(modes, band).modes);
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

export class OffshoreWaves {
  /** The cascades that run, by index, and how many pairs of each are summed. */
  readonly cascades: readonly { readonly index: number; readonly pairs: number }[];
  /** The swell bank's waves that are in the band. */
  readonly swell: readonly SwellWave[];
  readonly omitted: Omission;
  readonly #elevations: ModeSum[];
  readonly #potentials: ModeSum[];
  readonly #swellPotential: readonly SwellWave[];

  /** @param kernel Is taken over: any sums that it held are lost. */
  constructor(conditions: Conditions, band: Band, chooser: PairChooser, kernel: PairKernel) {
    const { swell } = conditions;
    const running = runningSlots(conditions);
    const parts = running.map((cascade) => inBand(cascade.modes(), band));
    const elevations = running.map((cascade, at) => {
      return { ...chooser.choose(cascade), modes: parts[at].modes };
    });
    const potentials = elevations.map(({ modes, cells, shares, change }) => {
      return { modes: dischargePotential(modes, change), cells, shares };
    });
    const sums = modeSums(kernel, [...elevations, ...potentials], Infinity);
    this.cascades = running.map(({ index }, at) => ({ index, pairs: elevations[at].cells.length }));
    const isUsed = (_: ModeSum, at: number) => this.cascades[at].pairs > 0;
    this.#elevations = sums.slice(0, running.length).filter(isUsed);
    this.#potentials = sums.slice(running.length).filter(isUsed);
    const isIn = ({ kx, kz }: SwellWave) => holds(band, Math.hypot(kx, kz));
    this.swell = swell.filter(isIn);
    this.#swellPotential = [
      ...this.swell.map(swellPotential),
      ...conditions.swellChange.filter(isIn).map(swellChangePotential),
    ];

    const elevation = omittedMoments(elevations);
    const potential = omittedMoments(potentials);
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
      sumOf([...sums.map((sum) => sum.evolve(time).shape), swellWaves(bank, time)]);
    return {
      elevation: waves(this.#elevations, this.swell),
      potential: waves(this.#potentials, this.#swellPotential),
    };
  }
}

const holds = ([kMin, kMax]: Band, k: number) => k >= kMin && k < kMax;

/** The modes within a band, and the height variance in m² of the others. */
function inBand(whole: Modes, band: Band): { modes: Modes; lost: number } {
  const { size, reach } = whole;
  const spacing = (2 * Math.PI) / whole.patchSize;
  const coefficients = whole.coefficients.slice();
  let lost = 0;
  for (let z = -reach; z <= reach; z++) {
    for (let x = -reach; x <= reach; x++) {
      if (holds(band, spacing * Math.sqrt(x * x + z * z))) continue;
      const at = 2 * ((z + size / 2) * size + x + size / 2);
      lost += 2 * (coefficients[at] ** 2 + coefficients[at + 1] ** 2);
      coefficients[at] = coefficients[at + 1] = 0;
    }
  }
  return { modes: { ...whole, coefficients }, lost };
}
