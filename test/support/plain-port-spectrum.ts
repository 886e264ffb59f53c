/** The plain port's JONSWAP spectrum, spreading and dispersion. It has no surface tension. */

interface PlainWave {
  readonly windSpeed?: number;
  readonly fetch?: number;
  readonly hs?: number;
  readonly tp?: number;
  readonly spreading?: "donelan-banner" | "cos-2s" | "half-plane";
  /** A whole number, for cos-2s. */
  readonly s?: number;
  readonly directionDeg?: number;
}

/** The part of a configuration that the plain port knows. */
export interface PlainSea {
  readonly resolution: number;
  readonly waves: readonly PlainWave[];
  readonly cascades: readonly { patchSize: number; band?: [number, number] }[];
  readonly depth?: number;
  readonly current?: [number, number];
  readonly choppiness?: number;
}

type Has = (fault: string) => boolean;

const G = 9.81;
const GAMMA = 3.3;

export function omegaAt(k: number, { depth }: PlainSea, has: Has, feelsBed = true): number {
  const bed = depth && feelsBed ? Math.tanh(k * depth) : 1;
  return Math.sqrt(G * k * bed * (has("bracket") ? 1 + k * k : 1));
}

function peakOf({ windSpeed: u, fetch = 0, tp = 0 }: PlainWave, has: Has) {
  if (!u) return { peak: (2 * Math.PI) / tp, alpha: 0 };
  const x = (G * (has("fetch-in-km") ? fetch / 1000 : fetch)) / (u * u);
  const law = has("cube-root-peak") ? 22 * x ** (-1 / 3) : 7 * Math.PI * x ** -0.33;
  return { peak: (law * G) / u, alpha: 0.076 * x ** -0.22 };
}

function jonswap(omega: number, peak: number, alpha: number, { hs }: PlainWave, has: Has) {
  const sigma = omega <= peak !== has("sigmas-swapped") ? 0.07 : 0.09;
  const bump = GAMMA ** Math.exp(-((omega - peak) ** 2) / (2 * (sigma * peak) ** 2));
  const level = hs ? (5 / 16) * hs ** 2 * peak ** 4 * (1 - 0.287 * Math.log(GAMMA)) : alpha * G * G;
  return (level / omega ** 5) * Math.exp(-1.25 * (peak / omega) ** 4) * bump;
}

/** @param x ω over the peak's. */
function spread(theta: number, x: number, { spreading, s = 10 }: PlainWave, has: Has): number {
  if (spreading === "half-plane" || has("cos2-whole-circle")) {
    const isBehind = Math.abs(theta) >= Math.PI / 2 && !has("cos2-whole-circle");
    return isBehind ? 0 : (2 / Math.PI) * Math.cos(theta) ** 2;
  }
  if (spreading === "cos-2s") {
    // Wallis's integral.
    let area = 2 * Math.PI;
    for (let at = 1; at <= s; at++) area *= (2 * at - 1) / (2 * at);
    return Math.cos(theta / 2) ** (2 * s) / area;
  }
  let beta = 10 ** (-0.4 + 0.8393 * Math.exp(-0.567 * Math.log(x * x)));
  if (x < 1.6) beta = x < 0.56 ? 1.24 : x < 0.95 ? 2.61 * x ** 1.3 : 2.28 * x ** -1.3;
  const reach = has("half-circle-norm") ? Math.PI / 2 : Math.PI;
  return beta / (2 * Math.tanh(beta * reach) * Math.cosh(beta * theta) ** 2);
}

function density(sea: PlainSea, has: Has, kx: number, kz: number): number {
  const k = Math.sqrt(kx * kx + kz * kz);
  const omega = omegaAt(k, sea, has);
  const speed = (omegaAt(k * 1.0001, sea, has) - omegaAt(k * 0.9999, sea, has)) / (0.0002 * k);
  const angle = has("axes-exchanged") ? Math.atan2(kx, kz) : Math.atan2(kz, kx);
  let sum = 0;
  for (const wave of sea.waves) {
    const { peak, alpha } = peakOf(wave, has);
    const wind = (wave.directionDeg ?? 0) * (has("degrees-as-radians") ? 1 : Math.PI / 180);
    const theta = Math.atan2(Math.sin(angle - wind), Math.cos(angle - wind));
    const d = spread(theta, omega / peak, wave, has);
    sum += jonswap(omega, peak, alpha, wave, has) * (has("d-outside-root") ? d * d : d);
  }
  return (sum * (has("no-group-speed") ? 1 : speed)) / (has("no-inverse-k") ? 1 : k);
}

const FACTORS = Object.entries({
  "times-8": 8,
  "times-4": 4,
  "times-2": 2,
  "per-hertz": 2 * Math.PI,
});

/** P Δk² in m², averaged over `count`² points of the cell. */
export function cellVariance(
  sea: PlainSea,
  has: Has,
  kx: number,
  kz: number,
  dk: number,
  window: (k: number) => number,
  count: number,
): number {
  let sum = 0;
  for (let at = 0; at < count * count; at++) {
    const x = kx + dk * (((at % count) + 0.5) / count - 0.5);
    const z = kz + dk * ((Math.floor(at / count) + 0.5) / count - 0.5);
    const weight = window(Math.sqrt(x * x + z * z));
    if (weight > 0) sum += (weight * density(sea, has, x, z)) / (count * count);
  }
  const factor = FACTORS.find(([name]) => has(name))?.[1] ?? 1;
  return sum * factor * (has("no-cell-area") ? 1 : dk * dk);
}
