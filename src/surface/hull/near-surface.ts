/**
 * The water at a hull's vertices. It is `flow.ts` made cheap: the query grids give each cascade's
 * waves at the surface, and their decay with depth is taken at two wavenumbers, not at each.
 *
 * A grid of some waves H gives Σ k H too, as its slope or the divergence of its displacement. So
 * each decay is a straight line in k, through its values at the two Gauss nodes of the cascade's
 * variance. The swell is exact.
 *
 * V8 may allocate a number that is not whole when it is passed to a function. So that a hull makes
 * no garbage, these methods hand each other their numbers in fields.
 */
import { displacementGain } from "../../spectrum/fields.js";
import type { Modes } from "../../spectrum/modes.js";
import { meanWater } from "../flow.js";
import { Ramp } from "../ground.js";
import { Inversion } from "../inversion.js";
import { forEachPair, pairVariance } from "../pairs.js";
import { SurfacePoint, type XZ } from "../point.js";
import type { SplineWaves } from "../query-grids.js";
import type { CascadeState, SeaState } from "../state.js";
import { type SummedSurface, splineTolerance } from "../surface.js";
import { swellPhase } from "../swell.js";
import { hullGrids } from "./grids.js";
import { DEPTH, FLOW, HEAD, type HullWater, RECORD } from "./water.js";

/** Newton's steps before the slower, surer search of the queries takes over. */
const MOST_STEPS = 16;

/** One of the two wavenumbers that stand for a cascade, and what a grid's fields hold of it. */
interface Node {
  /** In rad/m. */
  readonly k: number;
  /** exp(−2 k h), for the depth h. */
  readonly bed: number;
  /** In 1/m: −(dxx + dzz) / height for a wave of this k, in the shape's grid and in the orbits'. */
  readonly shapeStretch: number;
  readonly orbitStretch: number;
  /** In 1/m: the orbits' slope over their displacement. */
  readonly orbitSlope: number;
}

const seededMoments = new WeakMap<Modes, number[]>();

/** Σ kⁿ |a|², for n from 0 to 3. */
function momentsOf(modes: Modes): number[] {
  const known = seededMoments.get(modes);
  if (known) return known;
  const moments = [0, 0, 0, 0];
  forEachPair(modes, (x, z) => {
    const k = (2 * Math.PI * Math.sqrt(x * x + z * z)) / modes.patchSize;
    const variance = pairVariance(modes, x, z);
    for (let power = 0; power < 4; power++) moments[power] += k ** power * variance;
  });
  seededMoments.set(modes, moments);
  return moments;
}

/**
 * The two nodes of Gauss's quadrature over the cascade's variance: the pair of wavenumbers that
 * can share its mean, variance and skewness in k.
 *
 * @param depth The water's, in m.
 */
function nodesOf(cascade: CascadeState, depth: number): Node[] {
  const [total, ...sums] = [0, 1, 2, 3].map((power) =>
    cascade.parts.reduce(
      (sum, { seeded, member, weight }) => sum + weight.value * momentsOf(seeded[member])[power],
      0,
    ),
  );
  const [mean, square, cube] = sums.map((sum) => sum / total);
  // The floor keeps the nodes apart when the cascade holds one wave.
  const variance = Math.max(square - mean ** 2, (0.02 * mean) ** 2);
  const lean = (cube - 3 * mean * square + 2 * mean ** 3) / (2 * variance);
  const { orbitDepth } = cascade.modes();
  return [-1, 1].map((side) => {
    const k = mean + lean + side * Math.sqrt(variance + lean ** 2);
    const [shapeGain, orbitGain] = [orbitDepth, depth].map((over) =>
      displacementGain(k, { choppiness: 1, orbitDepth: over }),
    );
    return {
      k,
      bed: Math.exp(-2 * k * depth),
      shapeStretch: k * k * shapeGain,
      orbitStretch: k * k * orbitGain,
      orbitSlope: 1 / orbitGain,
    };
  });
}

const cascadeNodes = new WeakMap<CascadeState, Node[]>();

const byTick = new WeakMap<SummedSurface, HullWater>();

/** One for each tick, which every hull shares. */
export function nearSurface(surface: SummedSurface): HullWater {
  const water = byTick.get(surface) ?? new NearSurface(surface);
  byTick.set(surface, water);
  return water;
}

class NearSurface implements HullWater {
  readonly state: SeaState;
  readonly density: number;
  readonly gravity: number;
  readonly #shapes: readonly SplineWaves[];
  readonly #orbits: readonly SplineWaves[];
  readonly #nodes: readonly Node[][];
  readonly #tolerance: number;
  /** The cosine and sine of each of the swell's phases at the last place that was read. */
  readonly #phases: Float64Array;
  /** Those phases at q = 0. */
  readonly #starts: Float64Array;
  /** exp(−2 k h) for each of the swell's waves. */
  readonly #beds: Float64Array;
  readonly #point = new SurfacePoint();
  readonly #ramp = new Ramp();
  /**
   * The vertex in the sea's own frame, and the surface's height over it. The place at rest of that
   * water is a last short step from the place q that was read. All are in m.
   */
  readonly #at = { x: 0, z: 0, height: 0, qx: 0, qz: 0, stepX: 0, stepZ: 0 };
  /** For `#decay`: k in rad/m, exp(−2 k h) and s in m, and then the three ratios of `flow.ts` that it finds. */
  readonly #wave = { k: 0, bed: 0, below: 0, pressure: 0, across: 0, up: 0 };

  constructor(surface: SummedSurface) {
    const { state } = surface;
    this.state = state;
    this.density = meanWater(state, "density");
    this.gravity = meanWater(state, "gravity");
    this.#shapes = hullGrids(surface, "shape");
    this.#orbits = hullGrids(surface, "orbit");
    this.#nodes = this.#shapes.map((waves) => {
      const cascade = waves.cascade as CascadeState;
      const nodes = cascadeNodes.get(cascade) ?? nodesOf(cascade, state.depth);
      cascadeNodes.set(cascade, nodes);
      return nodes;
    });
    this.#tolerance = splineTolerance(this.#shapes, state);
    this.#starts = Float64Array.from(state.swell, (wave) => swellPhase(wave, 0, 0, state.time));
    this.#beds = Float64Array.from(state.swell, ({ kx, kz }) =>
      Math.exp(-2 * Math.hypot(kx, kz) * state.depth),
    );
    this.#phases = new Float64Array(2 * state.swell.length);
  }

  fill(records: Float64Array, position: Float64Array, origin: XZ, rests?: Float64Array): void {
    const at = this.#at;
    at.x = at.z = at.qx = at.qz = 0;
    for (let record = 0; record < records.length; record += RECORD) {
      const x = origin[0] + position[0] + records[record];
      const z = origin[1] + position[2] + records[record + 2];
      // The water here has come about as far as that at the last vertex.
      at.qx = x + (at.qx - at.x);
      at.qz = z + (at.qz - at.z);
      at.x = x;
      at.z = z;
      this.#findSurface();
      const y = position[1] + records[record + 1];
      records[record + DEPTH] = this.state.level.value + at.height - y;
      this.#readBelow(records, record);
      if (!rests) continue;
      rests[(2 * record) / RECORD] = at.qx + at.stepX;
      rests[(2 * record) / RECORD + 1] = at.qz + at.stepZ;
    }
  }

  #findSurface(): void {
    const at = this.#at;
    const point = this.#point;
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      this.#readSurface();
      const missX = at.qx + point.dx - at.x;
      const missZ = at.qz + point.dz - at.z;
      const jacobian = (1 + point.dxx) * (1 + point.dzz) - point.dxz * point.dzx;
      if (jacobian < 0.2 || point.dxx < -1) {
        // Newton's step would overshoot from a sharp crest, and this one leads off it.
        at.qx -= missX;
        at.qz -= missZ;
        continue;
      }
      const stepX = (point.dxz * missZ - (1 + point.dzz) * missX) / jacobian;
      const stepZ = (point.dzx * missX - (1 + point.dxx) * missZ) / jacobian;
      at.height = point.height + point.hx * stepX + point.hz * stepZ;
      at.stepX = stepX;
      at.stepZ = stepZ;
      if (stepX * stepX + stepZ * stepZ <= this.#tolerance * this.#tolerance) return;
      at.qx += stepX;
      at.qz += stepZ;
    }
    this.#searchNearFold();
  }

  #searchNearFold(): void {
    const at = this.#at;
    const addTo = (point: SurfacePoint, qx: number, qz: number) => {
      at.qx = qx;
      at.qz = qz;
      this.#readSurface();
      point.add(this.#point);
    };
    const root = new Inversion().solve({ addTo }, at.x, at.z, this.#tolerance);
    at.height = root.height;
    at.stepX = root.qx - at.qx;
    at.stepZ = root.qz - at.qz;
  }

  /**
   * Sums the surface at the place at rest, and leaves each grid's values and the swell's phases for
   * `#readBelow`. The swell's sum is that of `swell.ts`, written out so that no number is passed.
   */
  #readSurface(): void {
    const { qx, qz } = this.#at;
    const { swell, ground } = this.state;
    const point = this.#point.clear();
    for (let index = 0; index < this.#shapes.length; index++) {
      const waves = this.#shapes[index];
      waves.grid.place[0] = qx * waves.scale;
      waves.grid.place[1] = qz * waves.scale;
      waves.addPlaced(point);
    }
    for (let band = 0; band < swell.length; band++) {
      const { kx, kz, amplitude, gain } = swell[band];
      const angle = kx * qx + kz * qz + this.#starts[band];
      const cos = Math.cos(angle);
      const sin = Math.sin(angle);
      const sway = (gain * amplitude) / Math.sqrt(kx * kx + kz * kz);
      this.#phases[2 * band] = cos;
      this.#phases[2 * band + 1] = sin;
      point.height += amplitude * cos;
      point.hx -= kx * amplitude * sin;
      point.hz -= kz * amplitude * sin;
      point.dx -= kx * sway * sin;
      point.dz -= kz * sway * sin;
      point.dxx -= kx * kx * sway * cos;
      point.dzz -= kz * kz * sway * cos;
      point.dxz -= kx * kz * sway * cos;
      point.dzx -= kx * kz * sway * cos;
    }
    if (ground) this.#ramp.read(ground, qx, qz).fade(point);
  }

  /** The pressure and the flow under the surface that was last read. Above it, those at it. */
  #readBelow(records: Float64Array, record: number): void {
    const { swell, depth, current } = this.state;
    const { qx, qz, height, stepX, stepZ } = this.#at;
    const wave = this.#wave;
    const under = records[record + DEPTH];
    wave.below = under > 0 ? Math.min(depth, under / Math.max(1e-9, 1 + height / depth)) : 0;
    // The waves' height less their pressure head, in m, and their velocity.
    let lost = 0;
    let u = 0;
    let v = 0;
    let w = 0;
    for (let index = 0; index < this.#shapes.length; index++) {
      const { grid, scale } = this.#shapes[index];
      const { values: shape } = grid;
      const { place, values: orbit } = this.#orbits[index].grid;
      place[0] = (qx + stepX) * scale;
      place[1] = (qz + stepZ) * scale;
      this.#orbits[index].read();
      // At the surface nothing has decayed, so the two nodes' parts add up to the grid's own values.
      if (wave.below === 0) {
        u += orbit[4];
        v += orbit[0];
        w += orbit[8];
        continue;
      }
      const elevation = shape[0] + scale * (shape[1] * stepX + shape[2] * stepZ);
      const shapeStretch = -scale * (shape[5] + shape[10]);
      const orbitStretch = -scale * (orbit[5] + orbit[10]);
      for (let side = 0; side < 2; side++) {
        // Lagrange's formula gives the part of each sum that goes with this node.
        const node = this.#nodes[index][side];
        const other = this.#nodes[index][1 - side];
        wave.k = node.k;
        wave.bed = node.bed;
        this.#decay();
        const rise =
          (shapeStretch - other.shapeStretch * elevation) /
          (node.shapeStretch - other.shapeStretch);
        const across = wave.pressure / (node.orbitSlope - other.orbitSlope);
        const up = wave.up / (node.orbitStretch - other.orbitStretch);
        lost += (1 - wave.pressure) * rise;
        u += across * (scale * orbit[1] - other.orbitSlope * orbit[4]);
        v += up * (orbitStretch - other.orbitStretch * orbit[0]);
        w += across * (scale * orbit[2] - other.orbitSlope * orbit[8]);
      }
    }
    for (let band = 0; band < swell.length; band++) {
      const { kx, kz, amplitude, omega } = swell[band];
      const sin = this.#phases[2 * band + 1];
      const rise = amplitude * (this.#phases[2 * band] - sin * (kx * stepX + kz * stepZ));
      wave.k = Math.sqrt(kx * kx + kz * kz);
      wave.bed = this.#beds[band];
      this.#decay();
      lost += rise * (1 - wave.pressure);
      u += (omega * rise * wave.across * kx) / wave.k;
      v += omega * amplitude * sin * wave.up;
      w += (omega * rise * wave.across * kz) / wave.k;
    }
    const ramp = this.#ramp.value;
    records[record + HEAD] = under - ramp * lost;
    records[record + FLOW] = ramp * u + current[0];
    records[record + FLOW + 1] = ramp * v;
    records[record + FLOW + 2] = ramp * w + current[1];
  }

  #decay(): void {
    const wave = this.#wave;
    const { bed } = wave;
    const decay = wave.below === 0 ? 1 : Math.exp(-wave.k * wave.below);
    const image = bed === 0 ? 0 : bed / decay;
    wave.pressure = (decay + image) / (1 + bed);
    wave.across = (decay + image) / (1 - bed);
    wave.up = (decay - image) / (1 - bed);
  }
}
