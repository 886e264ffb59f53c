/**
 * The phase-resolved hand-off: the offshore sea along the open boundary of a coastal model. With
 * n the unit normal into that model and c = √(g d), the incoming characteristic of the linear
 * shallow-water equations, scaled to metres, is
 *
 *     incoming = (η + q·n / c) / 2
 *
 * A model that imposes only this lets its own waves out. One that imposes η traps them.
 */

import * as v from "valibot";
import { parseFields } from "../config/parse-fields.js";
import { fields, must, scalar, shown, tuple, whole } from "../config/quantity.js";
import type { OceanConfig } from "../config/schema.js";
import { seaEntries } from "../config/sea-schema.js";
import type { PairChooser } from "../surface/kept-pairs.js";
import { bandChooser, OffshoreWaves, type Omission } from "../surface/offshore-waves.js";
import type { PairKernel } from "../surface/pair-kernel.js";
import type { XZ } from "../surface/point.js";
import { SurfacePoint } from "../surface/point.js";
import { checkBatch, checkNames } from "../surface/queries.js";
import type { Conditions } from "../surface/state.js";
import type { Simulation } from "./backend.js";
import { checkTime } from "./clock.js";
import type { Engine } from "./engine.js";
import type { Weather } from "./weather/weather.js";

/** A boundary of any shape, and the waves that are handed across it. */
export interface HandOffOptions {
  /** In m, laid out as x, z, x, z and so on. */
  readonly points: ArrayLike<number>;
  /** The direction (x, z) into the receiver, of any length: one for all points, or one for each. */
  readonly normals: ArrayLike<number>;
  /** The wavenumbers [kMin, kMax) in rad/m that the receiver can carry. Default all. */
  readonly band?: readonly [number, number];
  /** How many of the band's strongest ±k pairs are summed. Default `queryModes`. */
  readonly modes?: number;
  /** The receiver's depth at the boundary in m. Default the sea's, which must then have one. */
  readonly depth?: number;
}

/** A source of waves in a hand-off. */
export interface HandOffBand {
  /** The cascade's index in the configuration, or the swell bank. */
  readonly id: number | "swell";
  /** How many of its ±k pairs, or of the bank's waves, are summed. */
  readonly waves: number;
}

/** The sea along a boundary at one instant. It is linear: no choppiness and no shoaling ramp. */
export interface HandOffFrame {
  /** In s. Every band is at this time. */
  readonly time: number;
  /** It goes up when the waves, the level or the origin jump. A receiver then starts afresh. */
  readonly stateVersion: number;
  /** Where the points' (0, 0) lies on the sea, in m. */
  readonly origin: XZ;
  /** The y in m that elevations are measured from. */
  readonly level: number;
  /** U in m/s. What it carries is not in `discharge`. */
  readonly current: readonly [number, number];
  /** The c of the characteristic, in m/s. */
  readonly speed: number;
  readonly bands: readonly HandOffBand[];
  /** η in m, one number for each point. */
  readonly elevation: Float64Array;
  /** q in m²/s, two numbers for each point: x, z. */
  readonly discharge: Float64Array;
  /** In m, one number for each point. A long wave that comes straight in has `incoming` = η. */
  readonly incoming: Float64Array;
  readonly omitted: Omission & {
    /** The most in m that the omitted pairs add to `incoming`. */
    readonly incomingBound: number;
  };
}

const BAND_RULE = "a pair [kMin, kMax] in rad/m, with 0 ≤ kMin < kMax";
const bandEdge = scalar<number>((k) => typeof k === "number" && !Number.isNaN(k), BAND_RULE);

const settingsSchema = fields({
  band: v.optional(
    v.pipe(
      tuple([bandEdge, bandEdge], BAND_RULE),
      v.check(([kMin, kMax]) => kMin >= 0 && kMin < kMax, must(BAND_RULE)),
    ),
    [0, Infinity],
  ),
  modes: v.optional(whole(0, 2 ** 24)),
  depth: seaEntries.depth,
});

/** A boundary has no `destroy`, so its kernel's memory goes back when it is collected. */
const collected = new FinalizationRegistry<() => void>((release) => release());

/** A boundary on a running sea. It follows `configure`, and holds nothing on the backend. */
export class HandOff {
  readonly #engine: Engine<Simulation>;
  readonly #points: Float64Array;
  readonly #normals: Float64Array;
  readonly #settings: v.InferOutput<typeof settingsSchema>;
  readonly #kernel: PairKernel;
  #chooser: PairChooser | undefined;
  /** The ocean's weather, and a fork of it that may be asked for any time. */
  #weather: { oceans: Weather; own: Weather } | undefined;
  #last: { conditions: Conditions; waves: OffshoreWaves } | undefined;

  /** @internal `ocean.handOff` is the public form. */
  constructor(engine: Engine<Simulation>, options: HandOffOptions) {
    checkNames("a hand-off", options, [
      "points",
      "normals",
      ...Object.keys(settingsSchema.entries),
    ]);
    const { points, normals, ...settings } = options;
    this.#engine = engine;
    if (!points?.length) {
      throw new RangeError(`points must be x, z, x, z and so on, got ${shown(points)}`);
    }
    checkBatch(points, {});
    this.#points = Float64Array.from(points);
    this.#normals = unitNormals(normals, points.length);
    this.#settings = parseFields(settingsSchema, settings);
    // A sea that has no depth is refused now, not at the first read.
    this.#speed(engine.live.state);
    const { kernel, release } = engine.surface.lendKernel();
    this.#kernel = kernel;
    collected.register(this, release);
  }

  /**
   * The boundary's values, in new arrays. The ocean is not stepped, so a receiver can ask at its
   * own rate.
   *
   * @param time In s. Default the ocean's.
   */
  read(time = this.#engine.live.state.time): HandOffFrame {
    checkTime(time);
    const { origin, version } = this.#engine;
    const conditions = this.#conditionsAt(time);
    const speed = this.#speed(conditions);
    const offshore = this.#wavesIn(conditions);
    const waves = offshore.at(time);
    const count = this.#points.length / 2;
    const [elevation, discharge, incoming] = [1, 2, 1].map((n) => new Float64Array(n * count));
    const point = new SurfacePoint();
    for (let index = 0, at = 0; index < count; index++, at += 2) {
      const x = this.#points[at] + origin[0];
      const z = this.#points[at + 1] + origin[1];
      waves.elevation.addTo(point.clear(), x, z);
      elevation[index] = point.height;
      waves.potential.addTo(point.clear(), x, z);
      discharge[at] = point.hx;
      discharge[at + 1] = point.hz;
      const inward = point.hx * this.#normals[at] + point.hz * this.#normals[at + 1];
      incoming[index] = (elevation[index] + inward / speed) / 2;
    }
    const bands: HandOffBand[] = [
      ...offshore.cascades.map(({ index, pairs }) => ({ id: index, waves: pairs })),
      { id: "swell", waves: offshore.swell.length },
    ];
    const { elevationBound, dischargeBound } = offshore.omitted;
    return {
      time,
      stateVersion: version,
      origin: [...origin],
      level: conditions.level.value,
      current: [...conditions.current],
      speed,
      bands: bands.filter(({ waves }) => waves > 0),
      elevation,
      discharge,
      incoming,
      omitted: {
        ...offshore.omitted,
        incomingBound: (elevationBound + dischargeBound / speed) / 2,
      },
    };
  }

  /** The long-wave speed √(g d) in m/s. In a transition, deep seas count for nothing in it. */
  #speed({ seas }: Conditions): number {
    const speedOver = ({ gravity, depth }: OceanConfig) =>
      Math.sqrt(gravity * (this.#settings.depth ?? depth ?? Infinity));
    let [sum, total] = [0, 0];
    for (const { sea, weight } of seas.filter((one) => speedOver(one.sea.config) < Infinity)) {
      sum += weight * speedOver(sea.config);
      total += weight;
    }
    const speed = total > 0 ? sum / total : speedOver(this.#engine.live.config);
    if (speed < Infinity) return speed;
    throw new RangeError(
      "a hand-off needs a depth, and this sea is deep. Configure depth, or pass the receiver's.",
    );
  }

  #conditionsAt(time: number): Conditions {
    const { weather } = this.#engine.live;
    if (this.#weather?.oceans !== weather) this.#weather = { oceans: weather, own: weather.fork() };
    return this.#weather.own.at(time).conditions;
  }

  /** The same waves for as long as the conditions stay the same. */
  #wavesIn(conditions: Conditions): OffshoreWaves {
    const { band, modes: count = this.#engine.live.pace.queryModes } = this.#settings;
    if (this.#chooser?.count !== count) {
      this.#chooser = bandChooser(band, count);
      this.#last = undefined;
    }
    if (this.#last?.conditions !== conditions) {
      const waves = new OffshoreWaves(conditions, band, this.#chooser, this.#kernel);
      this.#last = { conditions, waves };
    }
    return this.#last.waves;
  }
}

/** One unit vector for each point, of `length` numbers in all. */
function unitNormals(normals: ArrayLike<number>, length: number): Float64Array {
  if (normals?.length !== 2 && normals?.length !== length) {
    throw new RangeError(
      `normals must be one (x, z), or one for each of the ${length / 2} points, got ${shown(normals)}`,
    );
  }
  const units = new Float64Array(length);
  for (let at = 0; at < length; at += 2) {
    const [x, z] = [normals[at % normals.length], normals[(at + 1) % normals.length]];
    const size = Math.hypot(x, z);
    if (!(size > 0 && size < Infinity)) {
      throw new RangeError(
        `normal ${at / 2} must be finite and not zero, got (${shown(x)}, ${shown(z)})`,
      );
    }
    units.set([x / size, z / size], at);
  }
  return units;
}
