/**
 * An FFT ocean as somebody else would write it, with a switch for each fault that real ones have.
 * It imports nothing from src/: its spectrum, random numbers, evolution and transform are its own.
 */
import { inverseFft, toHalf, uniforms } from "./plain-port-numerics.js";
import { cellVariance, omegaAt, type PlainSea } from "./plain-port-spectrum.js";

export type { PlainSea };

export interface PortOptions {
  /** One of the names that this file and the spectrum's test for. Several may be given. */
  readonly faults?: readonly string[];
  /** The times in s, for all cascades or for each. */
  readonly times?: readonly number[] | ((cascade: number) => readonly number[]);
  /** Beside the height. */
  readonly fields?: readonly string[];
  readonly precision?: "f16" | "f32" | "f64";
  /** The points along each side of a cell at which P is averaged. 1 takes its centre. */
  readonly subsamples?: number;
  /** The power window, where it is not the stated band or the whole grid. */
  readonly window?: (k: number, cascade: number) => number;
  /** Widens displacements by coth kd. */
  readonly wideOrbits?: boolean;
  /** Draws a real normal amplitude and a uniform phase. */
  readonly realAmplitudes?: boolean;
}

/** Fields that share a transform, as its real and its imaginary part. */
const PACKING = [
  ["height", "dx"],
  ["dz", "dxz"],
  ["hx", "hz"],
  ["dxx", "dzz"],
];

/** The multiplier of H, as re, im. `ox` and `oz` stand for kx and kz in odd derivatives. */
function multiplier(name: string, kx: number, kz: number, ox: number, oz: number, c: number) {
  if (name === "height") return [1, 0];
  if (name === "hx" || name === "hz") return [0, name === "hx" ? ox : oz];
  if (name === "dx" || name === "dz") return [0, c * (name === "dx" ? ox : oz)];
  return [-c * (name === "dxx" ? kx * kx : name === "dzz" ? kz * kz : ox * oz), 0];
}

/** Makes a function that gives the capture of any seed. */
export function plainPort(sea: PlainSea, options: PortOptions = {}) {
  const { faults = [], times = [0], fields = [], precision = "f32" } = options;
  const has = (fault: string) => faults.includes(fault);
  const n = sea.resolution;
  const round = { f16: toHalf, f32: Math.fround, f64: (value: number) => value }[precision];
  // Natural order: index i holds mode i, or i − n from the Nyquist line on.
  const mode = (i: number) => (i < n / 2 ? i : i - n);

  const grids = sea.cascades.map(({ patchSize, band }, cascade) => {
    const dk = (2 * Math.PI) / patchSize;
    const stated = (k: number) => (!band || (k >= band[0] && k < band[1]) ? 1 : 0);
    const window = (k: number) =>
      (options.window?.(k, cascade) ?? stated(k)) ** (has("weights-on-amplitude") ? 2 : 1);
    const [variances, omegas] = [new Float64Array(n * n), new Float64Array(n * n)];
    for (let at = 1; at < n * n; at++) {
      const [kx, kz] = [dk * mode(at % n), dk * mode(Math.floor(at / n))];
      variances[at] = cellVariance(sea, has, kx, kz, dk, window, options.subsamples ?? 1);
      omegas[at] = omegaAt(Math.hypot(kx, kz), sea, has, !has("deep-evolution"));
    }
    return { dk, variances, omegas };
  });

  function frame(cascade: number, h0: Float64Array, time: number) {
    const { dk, omegas } = grids[cascade];
    const [ux, uz] = has("no-current") ? [0, 0] : (sea.current ?? [0, 0]);
    const chi = (sea.choppiness ?? 1) * (has("negated-displacement") ? -1 : 1);
    const packs = PACKING.filter((pack, at) => at === 0 || pack.some((f) => fields.includes(f)));
    const spectra = packs.map(() => new Float64Array(2 * n * n));
    for (let at = 1; at < n * n; at++) {
      const [i, j] = [at % n, Math.floor(at / n)];
      const [kx, kz] = [dk * mode(i), dk * mode(j)];
      const k = Math.sqrt(kx * kx + kz * kz);
      const minus = ((n - j) % n) * n + ((n - i) % n);
      const phase = omegas[at] * time * (has("upwind") ? 1 : -1) * (has("slow-clock") ? 0.9 : 1);
      const [cos, sin] = [Math.cos(phase), Math.sin(phase)];
      const [a, b] = [has("not-hermitian") ? 2 : 1, has("not-hermitian") ? 0 : 1];
      const [p, q, r, s] = [
        a * h0[2 * at],
        a * h0[2 * at + 1],
        b * h0[2 * minus],
        b * h0[2 * minus + 1],
      ];
      const [stillRe, stillIm] = [(p + r) * cos - (q + s) * sin, (p - r) * sin + (q - s) * cos];
      // On a Nyquist line, a cell stands for +k and −k at once, so whatever is odd there is zero.
      const [evenX, evenZ] = [i === n / 2 ? 0 : kx, j === n / 2 ? 0 : kz];
      const drift = -(evenX * ux + evenZ * uz) * time;
      const re = stillRe * Math.cos(drift) - stillIm * Math.sin(drift);
      const im = stillRe * Math.sin(drift) + stillIm * Math.cos(drift);
      const [ox, oz] = has("keeps-nyquist") ? [kx, kz] : [evenX, evenZ];
      const c = chi / (k * (options.wideOrbits ? Math.tanh(k * (sea.depth ?? Infinity)) : 1));
      const spacing = (2 * Math.PI) / (n * dk);
      for (let pack = 0; pack < packs.length; pack++) {
        const differenced = has("finite-differences") && packs[pack][0] === "hx";
        const x = differenced ? Math.sin(ox * spacing) / spacing : ox;
        const z = differenced ? Math.sin(oz * spacing) / spacing : oz;
        const [re1, im1] = multiplier(packs[pack][0], kx, kz, x, z, c);
        const [re2, im2] = multiplier(packs[pack][1], kx, kz, x, z, c);
        spectra[pack][2 * at] = (re1 - im2) * re - (im1 + re2) * im;
        spectra[pack][2 * at + 1] = (re1 - im2) * im + (im1 + re2) * re;
      }
    }
    const values: Record<string, Float64Array> = {};
    packs.forEach((pack, at) => {
      inverseFft(spectra[at], n);
      pack.forEach((name, part) => {
        if (name !== "height" && !fields.includes(name)) return;
        values[name] = new Float64Array(n * n).map((_, cell) => {
          const [x, z] = [cell % n, Math.floor(cell / n)];
          const row = has("flipped-rows") ? n - 1 - z : z;
          return round(spectra[at][2 * (has("transposed") ? x * n + z : row * n + x) + part]);
        });
      });
    });
    return { ...values, cascade, time, height: values.height };
  }

  return (seed = 1) => {
    const random = uniforms(seed);
    const frames = grids.flatMap(({ variances }, cascade) => {
      const h0 = new Float64Array(2 * n * n);
      for (let at = 0; at < n * n; at++) {
        const [radius, turn] = [Math.sqrt(-2 * Math.log(random())), 2 * Math.PI * random()];
        const real = options.realAmplitudes ? Math.SQRT2 * Math.cos(2 * Math.PI * random()) : 1;
        const amplitude = (real * radius * Math.sqrt(variances[at])) / 2;
        h0[2 * at] = amplitude * Math.cos(turn);
        h0[2 * at + 1] = amplitude * Math.sin(turn);
      }
      const own = typeof times === "function" ? times(cascade) : times;
      return own.map((time) => frame(cascade, h0, time));
    });
    return { config: sea, frames };
  };
}
