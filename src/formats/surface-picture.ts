/** A surface seen from above and lit from one side, as a PNG: x runs right and z runs down. */
import { encode } from "fast-png";
import type { SurfaceMesh } from "../surface/geometry.js";

/** sRGB from the darkest shade to the brightest, evenly spaced. */
const SHADES = [
  [4, 20, 42],
  [10, 52, 88],
  [28, 98, 136],
  [104, 166, 190],
  [236, 246, 248],
];

function rms(values: Float32Array): number {
  return Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);
}

/**
 * One pixel for each vertex. Slopes and heights are scaled by their own RMS, so that a calm
 * shows its pattern as clearly as a storm.
 *
 * @param direction Where the light travels to, in radians from +x toward +z.
 */
export function surfacePng({ positions, normals }: SurfaceMesh, direction: number): Uint8Array {
  const count = positions.length / 3;
  const [towardX, towardZ] = [-Math.cos(direction), -Math.sin(direction)];
  const heights = Float32Array.from({ length: count }, (_, at) => positions[3 * at + 1]);
  const lit = heights.map((_, at) => normals[3 * at] * towardX + normals[3 * at + 2] * towardZ);
  const [heightScale, litScale] = [rms(heights) || 1, rms(lit) || 1];

  const data = new Uint8Array(3 * count);
  for (let at = 0; at < count; at++) {
    const brightness = (0.14 * lit[at]) / litScale + (0.09 * heights[at]) / heightScale + 0.45;
    const place = Math.max(0, Math.min(0.999, brightness)) * (SHADES.length - 1);
    const [darker, brighter] = [SHADES[Math.floor(place)], SHADES[Math.floor(place) + 1]];
    for (let channel = 0; channel < 3; channel++) {
      data[3 * at + channel] =
        darker[channel] + (place % 1) * (brighter[channel] - darker[channel]);
    }
  }
  const width = Math.sqrt(count);
  return encode({ width, height: width, channels: 3, data });
}
