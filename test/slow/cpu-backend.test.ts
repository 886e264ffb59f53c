import { expect, test } from "vitest";
import { cpuBackend } from "../../src/cpu-backend/cpu-backend.js";
import { referenceTransform } from "../../src/fft/reference.js";
import { roundingScale } from "../../src/gates/tolerances.js";
import { relativeL2 } from "../../src/oracle/metrics.js";
import { randomSpectrum } from "../../src/oracle/spectra.js";
import { errorShare, exactFields, LATE, noiseModes, PRECISIONS } from "../cpu-backend/support.js";

test.each([1024, 2048])("the transform keeps c ≤ 2 at %i", (size) => {
  const spectrum = randomSpectrum(size, "large");
  const expected = referenceTransform(spectrum, size);
  for (const precision of PRECISIONS) {
    const error = relativeL2(expected, cpuBackend({ precision }).transform(spectrum, size));
    expect(error, precision).toBeLessThanOrEqual(2 * roundingScale(precision, size));
  }
});

// Eight f64 cascades of 2048² lie beyond 2³¹ bytes. Only the one that is stepped becomes resident.
test.each([512, 1024, 2048])(
  "the last of eight cascades matches the plain formulas at %i",
  (size) => {
    const modes = noiseModes(size, { current: [0.5, -0.2], orbitDepth: 3 });
    const expected = exactFields(modes, LATE);
    for (const precision of PRECISIONS) {
      const simulation = cpuBackend({ precision }).createSimulation(Array(8).fill(size));
      simulation.load(7, modes);
      simulation.step(LATE, 7);
      expect(
        errorShare(precision, simulation.read(7), modes, LATE, expected),
        precision,
      ).toBeLessThanOrEqual(1);
      simulation.destroy();
    }
  },
);
