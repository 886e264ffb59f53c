import fc from "fast-check";
import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { decay } from "../../src/spectrum/decay.js";
import { philox, unitNoise } from "../../src/spectrum/noise.js";
import { seededAlea, seededRandom } from "../../src/spectrum/random.js";
import { donelanBanner } from "../../src/spectrum/spreading/donelan-banner.js";
import { QUARTER_SAMPLERS, wrapAngle } from "../../src/spectrum/wave-system.js";

test("decay is Math.exp to the roundings of its table, its sum and Math.exp itself", () => {
  let worst = 0;
  for (let x = -2; x < 17; x += 0.000_37)
    worst = Math.max(worst, Math.abs(decay(x) / Math.exp(-x) - 1));
  expect(worst).toBeLessThanOrEqual(2 * Number.EPSILON);
  expect([-1, 0, 16, Infinity, Number.NaN].map(decay)).toEqual([
    Math.E,
    1,
    Math.exp(-16),
    0,
    Number.NaN,
  ]);
});

test("Donelan and Banner's quarter turns are its plain values", () => {
  const spreading = donelanBanner(1);
  const angles = Float64Array.of(-3.9, -Math.PI / 2, -0.2, 0, 1, Math.PI, 4.7);
  const omegas = [0.3, 0.94, 1.2, 9];
  const ring = (omega, gain) => [...angles, omega, ...new Array(20).fill(0), gain];
  const rings = Float64Array.of(5, ...omegas.flatMap((omega) => ring(omega, 4)), ...ring(1, 0));
  QUARTER_SAMPLERS.get(spreading)(rings, 1, rings.length, angles.length);
  expect([rings[0], ...rings.subarray(-29)]).toEqual([5, ...ring(1, 0)]);
  for (const [index, omega] of omegas.entries()) {
    rings.subarray(1 + 29 * index, 29 * (index + 1)).forEach((value, at) => {
      const angle = angles[at % 7] + (Math.floor(at / 7) * Math.PI) / 2;
      // An angle of up to 10 rad is rounded by 8ε, which the exponent multiplies by up to 5.
      expect(Math.abs(value / 4 / spreading(omega)(wrapAngle(angle)) - 1)).toBeLessThan(
        50 * Number.EPSILON,
      );
    });
  }
});

test("both generators give seedrandom's numbers, for any text", () => {
  const texts = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ minLength: 250, maxLength: 600, size: "max" }),
  );
  const draw = (random) =>
    Array.from({ length: 60 }, (_, at) => (at % 7 < 2 ? random.int32() : random()));
  fc.assert(
    fc.property(texts, (text) => {
      expect(draw(seededRandom(text))).toEqual(draw(seedrandom(text)));
      const [ours, theirs] = [seededAlea(text), seedrandom.alea(text)];
      expect(Array.from({ length: 50 }, () => ours())).toEqual(
        Array.from({ length: 50 }, () => theirs()),
      );
    }),
    { numRuns: 200, examples: [[""]] },
  );
});

test("the noise's own sine and cosine are Math's", () => {
  const noise = unitNoise([5, 6], 2, 128, 63);
  let worst = 0;
  for (let z = -63; z <= 63; z++) {
    for (let x = -63; x <= 63; x++) {
      const words = Uint32Array.of(x, z, 2, 0);
      philox(words, [5, 6]);
      const [u0, u1] = [...words].map((word) => (word + 0.5) / 2 ** 32);
      const [modulus, phase] = [Math.sqrt(-Math.log(u0)), 2 * Math.PI * u1];
      const at = 2 * ((z + 64) * 128 + x + 64);
      const [re, im] = [noise[at], noise[at + 1]];
      worst = Math.max(
        worst,
        Math.hypot(re / modulus - Math.cos(phase), im / modulus - Math.sin(phase)),
      );
    }
  }
  // Each side rounds an angle of up to 2π, by 2ε, and the products add 2ε more.
  expect(worst).toBeLessThan(6 * Number.EPSILON);
});
