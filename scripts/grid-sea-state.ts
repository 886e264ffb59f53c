import { parseConfig } from "../src/config/parse.js";
import type { OceanConfig, OceanConfigInput } from "../src/config/schema.js";
import { resolveSea } from "../src/config/sea.js";
import { cellVariances } from "../src/spectrum/cells.js";
import { bearingOf } from "../src/spectrum/statistics.js";

/** The Hs in m and the nautical mean direction that a sea's grids hold, summed cell by cell. */
export function gridSeaState(input: OceanConfigInput, base?: OceanConfig) {
  let [variance, alongX, alongZ] = [0, 0, 0];
  for (const cascade of resolveSea(parseConfig(input, base).config).cascades) {
    const { size } = cascade;
    cellVariances(cascade).forEach((value, cell) => {
      if (value === 0) return;
      const [x, z] = [(cell % size) - size / 2, Math.floor(cell / size) - size / 2];
      variance += value;
      alongX += (value * x) / Math.hypot(x, z);
      alongZ += (value * z) / Math.hypot(x, z);
    });
  }
  return { hs: 4 * Math.sqrt(variance), meanDirection: bearingOf(alongX, alongZ) };
}
