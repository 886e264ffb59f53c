/**
 * The law of foam. One source drives density and freshness, which differ in their lifetime T, and
 * in that density alone spreads. Both are shares of the water's area, from 0 to 1:
 *
 *     s = rate · max(0, bias − J)        Df/Dt = s (1 − f) − f/T + ∇·(K ∇f)
 *
 * D/Dt follows the water: a field is stored at the undisplaced position, on a lattice that drifts
 * with the current, so being carried costs nothing and blurs nothing.
 */

/** The constants of the law, in m and s. */
export interface FoamLaw {
  readonly bias: number;
  readonly rate: number;
  readonly lifetime: number;
  readonly freshLifetime: number;
}

/** s in 1/s. */
export function foamSource(jacobian: number, { rate, bias }: FoamLaw): number {
  return rate * Math.max(0, bias - jacobian);
}

/** The exact solution without spreading, after `dt` s of a steady source. */
export function react(foam: number, source: number, lifetime: number, dt: number): number {
  const rate = source + 1 / lifetime;
  return foam + (foam - source / rate) * Math.expm1(-rate * dt);
}

/**
 * One step of spreading. A texel gives each of its two neighbours along x, along z and along one
 * diagonal a share of the difference between them.
 */
export interface Stencil {
  /** The texels from one neighbour to the next. */
  readonly reach: number;
  /** 1 for the diagonal through (1, 1), and −1 for that through (1, −1). */
  readonly slant: number;
  /** The shares along x, along z and along the diagonal. */
  readonly weights: readonly [number, number, number];
}

/** K across the wind over K along it. Below 3 − 2√2 some direction needs a negative weight. */
const ACROSS = 0.2;

/** What the weights may sum to. A texel keeps a third, so no pattern flips its sign for long. */
const MOST_SHARED = 1 / 3;

/**
 * The stencil whose covariance is exactly 2 K dt. A long step reaches further, and so stays stable.
 *
 * @param along K dt along the wind, in texels².
 * @param direction Where the wind blows to, in radians.
 */
export function spreadingStencil(along: number, direction: number): Stencil {
  const cos = Math.cos(direction);
  const sin = Math.sin(direction);
  const xz = along * (1 - ACROSS) * cos * sin;
  const diagonal = Math.abs(xz);
  const x = along * (cos * cos + ACROSS * sin * sin) - diagonal;
  const z = along * (sin * sin + ACROSS * cos * cos) - diagonal;
  const reach = Math.max(1, Math.ceil(Math.sqrt((x + z + diagonal) / MOST_SHARED)));
  const area = reach * reach;
  return { reach, slant: xz < 0 ? -1 : 1, weights: [x / area, z / area, diagonal / area] };
}

/** What a stencil adds to texel (x, z) of a square field. Nothing crosses the field's edge. */
export function spreading(
  density: Float32Array,
  size: number,
  x: number,
  z: number,
  { reach, slant, weights }: Stencil,
): number {
  return (
    weights[0] * exchange(density, size, x, z, reach, 0) +
    weights[1] * exchange(density, size, x, z, 0, reach) +
    weights[2] * exchange(density, size, x, z, reach, slant * reach)
  );
}

/** The excess of a texel's two neighbours at ±(dx, dz) over itself. */
function exchange(f: Float32Array, size: number, x: number, z: number, dx: number, dz: number) {
  const here = z * size + x;
  const apart = dz * size + dx;
  const ahead = inField(x + dx, z + dz, size) ? f[here + apart] - f[here] : 0;
  const behind = inField(x - dx, z - dz, size) ? f[here - apart] - f[here] : 0;
  return ahead + behind;
}

/** Whether texel (x, z) lies in a square field. */
export function inField(x: number, z: number, size: number): boolean {
  return x >= 0 && z >= 0 && x < size && z < size;
}
