/** Holds a store, and the steps that are planned for it, to the laws of waves on deep water. */
import { type Check, checkAtMost, formatFigure } from "../../gates/report.js";
import { defaultTolerances } from "../../gates/tolerances.js";
import { norm } from "../../oracle/metrics.js";
import { groupSpeed } from "../../spectrum/dispersion.js";
import type { XZ } from "../../surface/point.js";
import { dampingRate, WakePlanner } from "../planner.js";
import { addSplash, type Sources } from "../sources.js";
import { inWindow, type WakeStore } from "../step.js";

/** The laws are tried on this many cells a side, each 1 m wide. */
export const PHYSICS_SIZE = 128;
const WATER = { gravity: 9.81, depth: Infinity, capillarity: 0 };
const DEGREE = Math.PI / 180;

/** A store, started on still water. */
class Basin {
  readonly #store: WakeStore;
  readonly #planner = new WakePlanner({ size: PHYSICS_SIZE, cell: 1, foamLifetime: 1 });
  #first: XZ = [0, 0];

  constructor(store: WakeStore) {
    this.#store = store;
    store.clear();
  }

  step(dt: number, centre: XZ, disturb?: (sources: Sources) => void): void {
    const step = this.#planner.plan(
      { dt, centre, drift: [0, 0], water: WATER },
      (sources, first) => {
        this.#first = first;
        disturb?.(sources);
      },
    );
    this.#store.step(step);
  }

  /** Σ |ζ|², and w and ψ at any cell of the lattice that is in the window. */
  async read() {
    const [left, top] = this.#first;
    const { field } = inWindow(await this.#store.read(), this.#first, PHYSICS_SIZE);
    const at = (i: number, j: number): XZ => {
      const cell = (j - top) * PHYSICS_SIZE + i - left;
      return [field[2 * cell], field[2 * cell + 1]];
    };
    return { energy: norm(field) ** 2, at };
  }
}

export async function checkPhysics(store: WakeStore): Promise<Check[]> {
  return [
    ...(await checkShip(new Basin(store))),
    await checkRing(new Basin(store)),
    await checkEnergy(new Basin(store)),
  ];
}

/** The ship's transverse waves are this many cells long. */
const WAVELENGTH = 10;
/** In cells: a step, the window's middle behind the ship, and a run after which all in sight is steady. */
const [STRIDE, ASTERN, RUN] = [2, 40, 260];
/** The distances in cells behind the ship over which the waves' length is taken, and that of their wedge. */
const [NEAR, FAR] = [20, 70];
/** Ai(0) over the greatest Ai. */
const AIRY_EDGE = 0.663;

/**
 * A small, round pressure at a steady speed U. Behind it are waves 2π U²/g long, within Kelvin's
 * angle, asin(1/3). There they end in a caustic, across which their height follows Airy's function
 * Ai((3/√2) (g r/U²)^⅔ Δθ) (Ursell 1960, J. Fluid Mech. 8).
 */
async function checkShip(basin: Basin): Promise<Check[]> {
  const k = (2 * Math.PI) / WAVELENGTH;
  const speed = Math.sqrt(WATER.gravity / k);
  for (let x = STRIDE; x <= RUN; x += STRIDE) {
    basin.step(STRIDE / speed, [x - ASTERN, 0], (sources) => {
      sources.addRound([x, 0], 5, (square) => [Math.exp(-square / 2), 0]);
      sources.addRound([x - STRIDE, 0], 5, (square) => [-Math.exp(-square / 2), 0]);
    });
  }
  const { at } = await basin.read();

  let phase = 0;
  for (let x = RUN - FAR; x < RUN - NEAR; x++) {
    const [[re, im], [nextRe, nextIm]] = [at(x, 0), at(x + 1, 0)];
    phase += Math.atan2(nextIm * re - nextRe * im, nextRe * re + nextIm * im);
  }
  const length = (2 * Math.PI * (FAR - NEAR)) / phase;
  // The next term of the far field moves the phase at a distance r by about 1 / (k r).
  const lengthLimit = (1 / (k * NEAR) + 1 / (k * FAR)) / (k * (FAR - NEAR));

  const airyUnit = Math.SQRT2 / 3 / (k * FAR) ** (2 / 3);
  const wedges = [-1, 1].map((side) => {
    const across = Array.from({ length: 45 }, (_, z) => Math.hypot(...at(RUN - FAR, side * z)));
    const edge = AIRY_EDGE * Math.max(...across);
    const inside = across.findLastIndex((height) => height >= edge);
    const z = inside + (across[inside] - edge) / (across[inside] - across[inside + 1]);
    const angle = Math.atan(z / FAR) / DEGREE;
    const miss = Math.abs(angle - Math.asin(1 / 3) / DEGREE);
    const detail = `the wedge opens by ${formatFigure(angle)}°, and Kelvin's by 19.5°`;
    return { ...checkAtMost("wake wedge", miss, airyUnit / DEGREE, detail), unit: "degrees" };
  });
  const detail = `transverse waves are ${formatFigure(length)} m long, and 2πU²/g is ${WAVELENGTH} m`;
  const miss = Math.abs(length / WAVELENGTH - 1);
  return [
    ...wedges,
    { ...checkAtMost("wake wavelength", miss, lengthLimit, detail), unit: "of 2πU²/g" },
  ];
}

/** The crater's radius in cells, and the time in s that its ring spreads for. */
const [CRATER, SPREADING] = [4, 8];
/** The expected speed leaves out what the edges absorb and the damping's own slope, each under 0.1%. */
const RING_LIMIT = 0.005;

/**
 * Energy travels at the group speed c. So from rest, its mean squared distance from a splash grows by
 * exactly ⟨c²⟩ t², where the mean is over its spectrum: k⁴ exp(−k² R² / 2) for a crater of radius R.
 */
async function checkRing(basin: Basin): Promise<Check> {
  const spread = async () => {
    const { energy, at } = await basin.read();
    let moment = 0;
    for (let j = -PHYSICS_SIZE / 2; j < PHYSICS_SIZE / 2; j++) {
      for (let i = -PHYSICS_SIZE / 2; i < PHYSICS_SIZE / 2; i++) {
        const [re, im] = at(i, j);
        moment += (i * i + j * j) * (re * re + im * im);
      }
    }
    return moment / energy;
  };
  const dt = 0.5;
  basin.step(dt, [0, 0], (sources) =>
    addSplash(sources, [0, 0], { radius: CRATER, depth: 1, foam: 0 }),
  );
  const start = await spread();
  for (let time = 0; time < SPREADING; time += dt) basin.step(dt, [0, 0]);
  const speed = Math.sqrt((await spread()) - start) / SPREADING;

  let [energy, squares] = [0, 0];
  for (let k = 0.005; k < Math.PI; k += 0.01) {
    const lost = (k * CRATER) ** 2 / 2 + 2 * dampingRate(k, 1, WATER) * SPREADING;
    const ring = k ** 5 * Math.exp(-lost);
    energy += ring;
    squares += ring * groupSpeed(k, WATER) ** 2;
  }
  const expected = Math.sqrt(squares / energy);
  const detail = `a ring spreads at ${formatFigure(speed)} m/s, and its group speed is ${formatFigure(expected)}`;
  const miss = Math.abs(speed / expected - 1);
  return { ...checkAtMost("wake ring", miss, RING_LIMIT, detail), unit: "of the group speed" };
}

/** In s. The first steps are too short for damping to hide a gain, and in the later ones the window moves. */
const FREE_STEPS = [1e-9, 1e-9, 1 / 60, 0.25, 1];

/** Without sources no step may add energy, beyond twice the relative error of its three transforms. */
async function checkEnergy(basin: Basin): Promise<Check> {
  basin.step(1, [0, 0], (sources) => addSplash(sources, [5, -9], { radius: 8, depth: 1, foam: 0 }));
  let { energy } = await basin.read();
  let growth = 0;
  for (const dt of FREE_STEPS) {
    basin.step(dt, [50 * dt, -20 * dt]);
    const before = energy;
    ({ energy } = await basin.read());
    growth = Math.max(growth, energy / before - 1);
  }
  const limit = 6 * defaultTolerances("f32", PHYSICS_SIZE).relativeL2;
  const detail = "the most that a step without sources added";
  return { ...checkAtMost("wake energy", growth, limit, detail), unit: "of the energy" };
}
