/**
 * The wind over the sea, in neutrally stable air (Charnock 1955):
 *
 *     U(z) = (u* / 0.4) ln(z / z0)        z0 = 0.011 u*² / g
 *
 * and the time t that it needs to raise the sea of a fetch F (Carter 1982, from JONSWAP):
 *
 *     t = 65.6 F^0.67 / (U g)^0.33
 */

const KARMAN = 0.4;
const CHARNOCK = 0.011;
/** In m. Charnock's law reaches it only beyond any hurricane, and has no solution soon after. */
const ROUGHEST = 0.1;

/** A logarithmic wind profile. */
export interface WindProfile {
  /** u* in m/s. */
  readonly frictionVelocity: number;
  /** z0 in m. */
  readonly roughness: number;
  /** The wind in m/s at a height in m, ≥ 1. */
  readonly speedAt: (height: number) => number;
}

/**
 * The profile through one measurement.
 *
 * @param speed In m/s, ≥ 0.
 * @param height Above the sea, in m, ≥ 1.
 * @param gravity In m/s².
 */
export function windProfile(speed: number, height: number, gravity: number): WindProfile {
  if (speed === 0) return { frictionVelocity: 0, roughness: 0, speedAt: () => 0 };
  // L = ln(z / z0) solves L = c + 2 ln L. Each pass shrinks the error by 2 / L, at most 0.87.
  const constant = Math.log((height * gravity) / CHARNOCK) - 2 * Math.log(KARMAN * speed);
  const least = Math.log(height / ROUGHEST);
  let logHeight = 12;
  for (let pass = 0, previous = 0; pass < 300 && logHeight !== previous; pass++) {
    previous = logHeight;
    logHeight = Math.max(least, constant + 2 * Math.log(logHeight));
  }
  return {
    frictionVelocity: (KARMAN * speed) / logHeight,
    roughness: height * Math.exp(-logHeight),
    speedAt: (other) => speed * (1 + Math.log(other / height) / logHeight),
  };
}

/**
 * The fetch in m whose sea a wind raises in a given time.
 *
 * @param windSpeed At 10 m, in m/s.
 * @param duration In s.
 * @param gravity In m/s².
 */
export function equivalentFetch(windSpeed: number, duration: number, gravity: number): number {
  return ((duration * (windSpeed * gravity) ** 0.33) / 65.6) ** (1 / 0.67);
}
