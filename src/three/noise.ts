/** Smooth noise, for clouds, gusts and all else that only has to look irregular. */
import seedrandom from "seedrandom";
import { Break, float, floor, fract, If, int, Loop, mix, texture, uint, vec2 } from "three/tsl";
import {
  DataTexture,
  HalfFloatType,
  LinearFilter,
  type Node,
  RepeatWrapping,
  RGFormat,
} from "three/webgpu";
import { ease } from "./domain.js";
import { writeHalves } from "./half-texels.js";
import { shaderFunction, type Vec2 } from "./nodes.js";

/** The noise repeats after this many cells. */
export const NOISE_PERIOD = 256;

/** Two numbers from 0 to 1 for a cell, by the PCG2D hash (Jarzynski and Olano 2020). */
export const cellHash = shaderFunction("cell_hash", { cell: "vec2" }, "vec2", ({ cell }) => {
  const factor = uint(1664525);
  let [x, y]: Node<"uint">[] = [cell.x, cell.y].map((index) =>
    uint(int(index).bitAnd(int(NOISE_PERIOD - 1)))
      .mul(factor)
      .add(uint(1013904223))
      .toVar(),
  );
  for (let turn = 0; turn < 2; turn++) {
    x = x.add(y.mul(factor)).toVar();
    y = y.add(x.mul(factor)).toVar();
    [x, y] = [x, y].map((word) => word.bitXor(word.shiftRight(uint(16))).toVar());
  }
  return vec2(float(x.shiftRight(uint(8))), float(y.shiftRight(uint(8)))).div(2 ** 24);
});

/** Two independent value noises from 0 to 1, with cells one unit wide. */
const valueNoise = shaderFunction("value_noise", { at: "vec2" }, "vec2", ({ at }) => {
  const cell = floor(at).toVar();
  const [alongX, alongZ] = [at.x, at.y].map((part) => ease(0, 1, fract(part)).toVar());
  const row = (z: number) =>
    mix(cellHash(cell.add(vec2(0, z))), cellHash(cell.add(vec2(1, z))), alongX);
  return mix(row(0), row(1), alongZ);
});

/**
 * Two sums of noise over `count` octaves, about 0. An octave finer than `blur` fades out. Each
 * octave's lattice is the last one's turned by 27° and shrunk by √5, which keeps the period.
 * It is too costly for every pixel: call it at vertices, or to paint a texture.
 */
export const fractalNoise = shaderFunction(
  "fractal_noise",
  { start: "vec2", count: "float", blur: "float" },
  "vec2",
  ({ start, count, blur }) => {
    const [sum, at] = [vec2(0).toVar(), start.toVar()];
    const [weight, width] = [float(1).toVar(), blur.toVar()];
    Loop(count.toInt(), () => {
      If(width.greaterThanEqual(1), () => {
        Break();
      });
      sum.addAssign(
        valueNoise(at)
          .sub(0.5)
          .mul(weight)
          .mul(ease(0.3, 1, width).oneMinus()),
      );
      at.assign(vec2(at.x.mul(2).sub(at.y), at.x.add(at.y.mul(2))).add(17.3));
      weight.mulAssign(0.52);
      width.mulAssign(2.236);
    });
    return sum;
  },
);

/** The standard deviation of a blend of four uniform draws: √(1/12), times 2/3. */
export const TABLE_DEVIATION = Math.sqrt(1 / 27);

let drawn: Uint16Array | undefined;

/** The table's texels, in f16: a sampler may round a blend of bytes to a byte, and a glint would then flicker. */
export function noiseHalves(): Uint16Array {
  if (drawn) return drawn;
  const random = seedrandom("noise");
  drawn = new Uint16Array(2 * NOISE_PERIOD ** 2);
  writeHalves(
    new Float32Array(drawn.length).map(() => random.quick()),
    drawn,
  );
  return drawn;
}

/** Noise at the price of one sample, for every pixel. It has creases along its cells' sides. */
export class NoiseTable {
  readonly #texture: DataTexture;

  constructor() {
    const halves = noiseHalves();
    this.#texture = Object.assign(new DataTexture(halves, NOISE_PERIOD, NOISE_PERIOD, RGFormat), {
      type: HalfFloatType,
      name: "noise",
      wrapS: RepeatWrapping,
      wrapT: RepeatWrapping,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
      needsUpdate: true,
    });
  }

  /** Two independent noises from 0 to 1, with cells one unit wide. */
  at(point: Vec2): Vec2 {
    return texture(this.#texture, fract(point.div(NOISE_PERIOD))).level(float(0)).xy;
  }

  dispose(): void {
    this.#texture.dispose();
  }
}
