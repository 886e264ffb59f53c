import { expect, test } from "vitest";
import { foamPatternBytes, PATTERN_SIZE } from "../../src/three/foam-pattern.js";
import { Rings } from "../../src/three/rings.js";
import { mean } from "./support.js";

test("the spacing is 0.25 m nearby, never above a 23rd of the distance, and ends past 3.9 km", () => {
  const rings = new Rings();
  rings.follow([1e7 + 0.1, -33.3]);
  const spacing = (away) => rings.spacingAt([1e7 + 0.1 + away, -33.3 - away / 2]);
  expect([spacing(0), spacing(11), spacing(16), spacing(3960)]).toEqual([0.25, 0.25, 0.5, 127.5]);
  for (let away = 6; away < 3900; away *= 1.01) {
    expect(spacing(away)).toBeLessThanOrEqual(away / 23);
    // It doubles over a quarter of the distance at the fastest, so it has no jump.
    expect(spacing(1.01 * away) / spacing(away)).toBeLessThan(1.04);
  }
  expect(spacing(4200)).toBe(Infinity);
});

test.each(["crest", "ambientcg_001", "procedural"])(
  "foam's %s pattern is spread evenly, and has no seam",
  (name) => {
    const bytes = foamPatternBytes(name);
    const along = Array.from({ length: PATTERN_SIZE }, (_, at) => at);
    for (let channel = 0; channel < 4; channel++) {
      const value = (x, z) => bytes[4 * (z * PATTERN_SIZE + x) + channel];
      const counts = new Array(4).fill(0);
      for (let at = channel; at < bytes.length; at += 4) counts[bytes[at] >> 6]++;
      // The first two channels are ranks, which are exact apart from values that tie in f32.
      if (channel < 2) {
        for (const count of counts) expect(count / PATTERN_SIZE ** 2).toBeCloseTo(0.25, 4);
      }

      for (const read of [value, (x, z) => value(z, x)]) {
        const step = (a, b) => mean(along.map((z) => Math.abs(read(a, z) - read(b, z))));
        const inside = Math.max(...along.slice(1).map((x) => step(x - 1, x)));
        expect(step(PATTERN_SIZE - 1, 0)).toBeLessThanOrEqual(inside);
        expect(step(PATTERN_SIZE / 2, 0)).toBeGreaterThan(inside); // A cut would show.
      }
    }
  },
);
