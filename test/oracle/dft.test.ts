import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { oracleVectors } from "../../fixtures/oracle-vectors.js";
import { referenceTransform } from "../../src/fft/reference.js";
import { makeConventionFixtures, positiveInverseDft2D } from "../../src/index.js";
import { spotCheck } from "../../src/oracle/exact-field.js";
import { relativeL2 } from "../../src/oracle/metrics.js";
import { randomSpectrum, sparseSpectrum } from "../../src/oracle/spectra.js";
import { mapCells } from "../support/radix2.js";

/** The direct sum's stated relative L2 error. */
const OWN_ERROR = 5e-16;
const R = Math.SQRT1_2;
const cellOf = (field, size, x, z) => [0, 1].map((part) => field[2 * (z * size + x) + part] + 0);

describe("hand-worked cases at size 8", () => {
  const eighths = [
    [1, 0],
    [R, R],
    [0, 1],
    [-R, R],
    [-1, 0],
    [-R, -R],
    [0, -1],
    [R, -R],
  ];
  test.each([
    ["DC is a constant, not scaled", [[0, 0, 2, -3]], () => [2, -3]],
    ["mode +1 along x turns anticlockwise", [[1, 0, 1, 0]], (x) => eighths[x]],
    ["mode −1 along z turns clockwise", [[0, -1, 1, 0]], (_, z) => eighths[(8 - z) % 8]],
    [
      "i at mode (2, −2) is i^(1 + x − z)",
      [[2, -2, 0, 1]],
      (x, z) => eighths[(18 + 2 * (x - z)) % 8],
    ],
    ["the Nyquist corner is a chessboard", [[-4, -4, 1, 0]], (x, z) => [(-1) ** (x + z), 0]],
    [
      "a conjugate pair is a sine",
      [
        [1, 0, 0, -0.5],
        [-1, 0, 0, 0.5],
      ],
      (x) => [eighths[x][1], 0],
    ],
  ])("%s", (_, bins, expected) => {
    const field = positiveInverseDft2D(sparseSpectrum(8, bins), 8);
    for (let z = 0; z < 8; z++) {
      for (let x = 0; x < 8; x++) expect(cellOf(field, 8, x, z)).toEqual(expected(x, z));
    }
  });

  test("a flat spectrum is N² at the origin, and the input is left alone", () => {
    const flat = Array.from({ length: 128 }, (_, at) => 1 - (at % 2));
    const field = positiveInverseDft2D(Object.freeze(flat), 8);
    expect(relativeL2(new Float64Array(128).fill(64, 0, 1), field)).toBeLessThan(OWN_ERROR);
  });
});

describe("against integer arithmetic of 100 binary places", () => {
  const ONE = 1n << 100n;
  const toFixed = (value) => BigInt(Math.round(value * 2 ** 100));
  const product = ([a, b], [c, d]) => [(a * c - b * d) >> 100n, (a * d + b * c) >> 100n];
  function root(value) {
    let guess = ONE;
    for (let step = 0; step < 20; step++) guess = (guess + (value * ONE) / guess) / 2n;
    return guess;
  }
  /** The powers of exp(2πi / N), which comes from i by halving the angle: no cosine is called. */
  function rootsOfUnity(size) {
    let turn = [0n, ONE];
    for (let n = 4; n < size; n *= 2)
      turn = [root((ONE + turn[0]) / 2n), root((ONE - turn[0]) / 2n)];
    const powers = [[ONE, 0n]];
    while (powers.length < size) powers.push(product(powers.at(-1), turn));
    return powers;
  }
  function exactError(spectrum, size) {
    const powers = rootsOfUnity(size);
    const pass = (cells) =>
      cells.map((_, at) => {
        const [j, row] = [Math.floor(at / size), at % size];
        const sum = [0n, 0n];
        for (let index = 0; index < size; index++) {
          const cell = cells[row * size + index];
          if (cell[0] === 0n && cell[1] === 0n) continue;
          const [re, im] = product(cell, powers[((index + size / 2) * j) % size]);
          sum[0] += re;
          sum[1] += im;
        }
        return sum;
      });
    const cells = Array.from({ length: size * size }, (_, at) =>
      [0, 1].map((part) => toFixed(spectrum[2 * at + part])),
    );
    const exact = pass(pass(cells)).flat();
    const errors = [...positiveInverseDft2D(spectrum, size)].map(
      (value, at) => toFixed(value) - exact[at],
    );
    return Math.hypot(...errors.map(Number)) / Math.hypot(...exact.map(Number));
  }

  test.each([8, 16, 32])("its own error is under 5e-16 on every fixture of size %i", (size) => {
    const worst = Math.max(
      ...makeConventionFixtures(size).map(({ spectrum }) => exactError(spectrum, size)),
    );
    expect(worst).toBeGreaterThan(1e-17);
    expect(worst).toBeLessThan(OWN_ERROR);
  });
});

describe("laws", () => {
  const dft = positiveInverseDft2D;
  const sizes = fc.constantFrom(8, 16, 32);
  const steps = fc.tuple(fc.nat(31), fc.nat(31));
  const holds = (more, law) =>
    fc.assert(
      fc.property(sizes, fc.nat(), more, (size, seed, other) => {
        const [expected, actual] = law(randomSpectrum(size, `${seed}`), size, other);
        // Two transforms' errors, and as much again for the rounding of the law's own arithmetic.
        expect(relativeL2(expected, actual)).toBeLessThan(4 * OWN_ERROR);
      }),
    );
  const rolled = (field, size, [sx, sz]) =>
    mapCells(field, size, (x, z, cell) => cell((x - sx) & (size - 1), (z - sz) & (size - 1)));
  const turned = (field, size, turns) =>
    mapCells(field, size, (x, z, cell) => {
      const angle = (2 * Math.PI * (turns(x, z) & (size - 1))) / size;
      const [re, im] = cell(x, z);
      return [
        re * Math.cos(angle) - im * Math.sin(angle),
        re * Math.sin(angle) + im * Math.cos(angle),
      ];
    });

  test("linearity", () =>
    holds(fc.integer({ min: -99, max: 99 }), (a, size, weight) => {
      const b = randomSpectrum(size, `weight ${weight}`);
      const mix = (first, second) => first.map((value, at) => value + (weight / 7) * second[at]);
      return [mix(dft(a, size), dft(b, size)), dft(mix(a, b), size)];
    }));

  test("a phase ramp in the spectrum shifts the field", () =>
    holds(steps, (a, size, [sx, sz]) => [
      rolled(dft(a, size), size, [sx, sz]),
      dft(
        turned(a, size, (x, z) => -sx * (x - size / 2) - sz * (z - size / 2)),
        size,
      ),
    ]));

  test("a shift of the spectrum is a phase ramp in the field", () =>
    holds(steps, (a, size, [sx, sz]) => [
      turned(dft(a, size), size, (x, z) => sx * x + sz * z),
      dft(rolled(a, size, [sx, sz]), size),
    ]));

  test("Parseval", () =>
    holds(fc.constant(), (a, size) => [[size * Math.hypot(...a)], [Math.hypot(...dft(a, size))]]));

  test("a Hermitian spectrum has a real field", () =>
    holds(fc.constant(), (a, size) => {
      const hermitian = mapCells(a, size, (x, z, cell) => {
        const [here, there] = [cell(x, z), cell(-x & (size - 1), -z & (size - 1))];
        return [here[0] + there[0], here[1] - there[1]];
      });
      return [dft(a, size).map((value, at) => (at % 2 ? 0 : 2 * value)), dft(hermitian, size)];
    }));

  test("fft.js, the reference of larger sizes, agrees", () =>
    holds(fc.constant(), (a, size) => [dft(a, size), referenceTransform(a, size)]));
});

test("the spot check refuses a reference that is off by 1e-10, or NaN", () => {
  const spectrum = randomSpectrum(64, "spot");
  const field = referenceTransform(spectrum, 64);
  spotCheck(spectrum, field, 64);
  for (const factor of [1 + 1e-10, Number.NaN]) {
    expect(() =>
      spotCheck(
        spectrum,
        field.map((value) => factor * value),
        64,
      ),
    ).toThrow(/disagrees/);
  }
});

test("fixtures/oracle.json is current", () => {
  const stored = JSON.parse(
    readFileSync(new URL("../../fixtures/oracle.json", import.meta.url), "utf8"),
  );
  const { cases, ...header } = oracleVectors();
  expect(stored).toMatchObject({ ...header, cases: { length: 28 } });
  cases.forEach(({ spectrum, field, ...labels }, at) => {
    expect(stored.cases[at]).toMatchObject(labels);
    // Engines may differ in the last bit of a cosine.
    expect(relativeL2(stored.cases[at].spectrum, spectrum)).toBeLessThan(OWN_ERROR);
    expect(relativeL2(stored.cases[at].field, field)).toBeLessThan(2 * OWN_ERROR);
  });
});
