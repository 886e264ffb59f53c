/** Every block of fixtures/reference-spectra.json, at the tolerance that the block states. */
import { readFileSync } from "node:fs";
import { seaStatistics } from "spectral-ocean";
import { expect, test } from "vitest";
import { recordStatistics } from "../../src/formats/buoy/record.js";
import { angularFrequency, groupSpeed, wavenumber } from "../../src/spectrum/dispersion.js";
import { integrateSpectrum } from "../../src/spectrum/quadrature.js";
import { jonswap } from "../../src/spectrum/spectra/jonswap.js";
import { depthFactor, tma } from "../../src/spectrum/spectra/tma.js";
import { densityInHertz, travelAngle } from "../../src/spectrum/statistics.js";
import { windProfile } from "../../src/spectrum/wind.js";
import { overCircle, resolved, systemOf } from "../support/waves.js";

const { blocks } = JSON.parse(
  readFileSync(new URL("../../fixtures/reference-spectra.json", import.meta.url), "utf8"),
);
const TURN = 2 * Math.PI;

const waterOf = ({ g, depth = Infinity }, capillarity = 0) => ({
  gravity: g ?? 9.81,
  depth,
  capillarity,
});
const along = (spectrum, { f }) => f.map((hertz) => densityInHertz(spectrum, hertz));
const byAlpha = ({ alpha, fp, gamma }, g) => jonswap(alpha, TURN * fp, gamma, g);
/** The case's densities beside those of a configured wave system. */
const densities = (wave, c) => [along(systemOf(wave, waterOf(c)), c), c.S];
/** D of a system whose peak is at 1 rad/s. */
const spreadingAt = (ratio, wave) => systemOf({ hs: 1, tp: TURN, ...wave }).spreading(ratio);
const byHeight = (c) => ({ hs: c.Hs, tp: c.Tp, gamma: c.gamma });

/** Sums the parts on the peer's grid, as a buoy record. */
function gridRecord({ grid: { f0, n, step, factor }, parts, g }) {
  const frequency = Array.from({ length: n }, (_, at) =>
    step ? f0 + at * step : f0 * factor ** at,
  );
  const summed = (weight) => {
    const weights = parts.map(weight);
    return frequency.map((f) =>
      parts.reduce((sum, part, at) => sum + weights[at] * densityInHertz(byAlpha(part, g), f), 0),
    );
  };
  const density = summed(() => 1);
  const mean = (wave) =>
    summed(({ s, direction_deg }) =>
      overCircle(spreadingAt(1, { spreading: "cos-2s", s }), (t) =>
        wave(t + travelAngle(direction_deg)),
      ),
    ).map((sum, at) => sum / density[at]);
  return { time: null, frequency, density, a1: mean(Math.cos), b1: mean(Math.sin) };
}

/** For each block, from a case (with the block's own fields) to our figures and the peer's. */
const COMPARISONS = {
  jonswap_by_alpha: (c) => [along(byAlpha(c, c.g), c), c.S],
  jonswap_by_wind_fetch(c) {
    const system = systemOf({ windSpeed: c.U10, fetch: c.fetch, gamma: c.gamma });
    return [
      [along(system, c), system.peak / TURN, 4 * Math.sqrt(integrateSpectrum(system))],
      [c.S, c.derived.fp, c.derived.Hs_integrated_0_to_inf],
    ];
  },
  jonswap_by_hs_approx_norm: (c) => densities(byHeight(c), c),
  jonswap_by_hs_integrated_norm: (c) => densities(byHeight(c), c),
  jonswap_by_hs_exact(c) {
    const { hs, tp, tm01, tm02, te } = seaStatistics({ waves: [byHeight(c)] });
    return [
      [densities(byHeight(c), c)[0], hs, tp, tm01, tm02, te],
      [c.S, c.Hs, c.Tp, c.Tm01, c.Tm02, c.Te],
    ];
  },
  bretschneider: (c) => densities({ spectrum: "bretschneider", hs: c.Hs, tp: c.Tp }, c),
  pierson_moskowitz_by_wind: (c) =>
    densities({ spectrum: "pierson-moskowitz", windSpeed: c.U19_5, windHeight: 19.5 }, c),
  tma: (c) => [along(tma(byAlpha(c, c.g), waterOf(c)), c), c.S],
  kitaigorodskii_factor: (c) => [c.f.map((f) => depthFactor(TURN * f, waterOf(c))), c.phi_exact],
  wave_number(c) {
    const k = c.f.map((f) => wavenumber(TURN * f, waterOf(c)));
    return [
      [k, k.map((each) => groupSpeed(each, waterOf(c)))],
      [c.k, c.group_speed_mpmath],
    ];
  },
  capillary_dispersion(c) {
    const water = waterOf(c, 0.074 / 1025);
    const of = (law, values) => values.map((value) => law(value, water));
    return [
      [of(angularFrequency, c.k), of(groupSpeed, c.k), of(wavenumber, c.omega)],
      [c.omega, c.domega_dk, c.k],
    ];
  },
  ochi_hubble_one_peak: (c) =>
    densities({ spectrum: "ochi-hubble", hs: c.Hs, tp: c.Tp, shape: c.shape }, c),
  ochi_hubble_most_probable: (c) => densities({ spectrum: "ochi-hubble", hs: c.Hs }, c),
  torsethaugen_simplified_2004: (c) =>
    densities({ spectrum: "torsethaugen", hs: c.Hs, tp: c.Tp }, c),
  elfouhaily(c) {
    // In shallow water, to show that the spectrum over k does not depend on the water.
    const water = { gravity: c.g, depth: 12, capillarity: 7e-5 };
    const system = systemOf({ spectrum: "elfouhaily", windSpeed: c.U10, fetch: c.fetch }, water);
    const omegas = c.k.map((k) => angularFrequency(k, water));
    return [
      [
        omegas.map((omega, at) => system.density(omega) * groupSpeed(c.k[at], water)),
        omegas.map((omega) => Math.PI * system.spreading(omega)(0) - 1),
      ],
      [c.S_k, c.Delta],
    ];
  },
  cos_2s: (c) => [
    ["cos-2s", "half-plane"].map((spreading) => c.theta.map(spreadingAt(1, { spreading, s: c.s }))),
    [c.D, c.D_half_plane],
  ],
  mitsuyasu_hasselmann(c) {
    const wave = { spreading: c.model, inverseWaveAge: c.U10_over_cp };
    return [c.theta.map((theta) => c.ratio.map((ratio) => spreadingAt(ratio, wave)(theta))), c.D];
  },
  donelan_banner: (c) => [c.theta.map(spreadingAt(c.ratio, {})), c.D_if_beta_held_at_1_24 ?? c.D],
  donelan_banner_with_swell: (c) => [c.theta.map(spreadingAt(c.ratio, { swell: c.swell })), c.D],
  sea_state_statistics(c) {
    const { hs, tm01, tm02, tp, meanDirection, spread } = recordStatistics(gridRecord(c));
    return [
      [hs, tm01, tm02, tp, meanDirection, spread],
      [c.Hs, c.Tm01, c.Tm02, c.Tp_bin, c.mean_direction_deg, c.spread_deg],
    ];
  },
  growth_laws(c) {
    // Elfouhaily's spectrum has no cap on fetch, so the duration alone limits it.
    const wave = { spectrum: "elfouhaily", windSpeed: c.U10, fetch: 1e9 };
    const { wind } = resolved({ ...wave, duration: c.min_duration_jonswap }).forcing;
    return [[wind.effectiveFetch], [c.fetch]];
  },
  wind_relations(c) {
    const { frictionVelocity, roughness, speedAt } = windProfile(c.U, 10, c.g);
    return [
      [frictionVelocity, roughness, speedAt(19.5), windProfile(c.U19_5, 19.5, c.g).speedAt(10)],
      [c.u_star, c.z0, c.U19_5, c.U],
    ];
  },
};

function worstError(block, compare) {
  const errors = block.cases.flatMap((c) => {
    const [ours, theirs] = compare({ ...block, ...c }).map((figures) => figures.flat());
    expect(ours).toHaveLength(theirs.length);
    return ours.map((value, at) => (value === theirs[at] ? 0 : Math.abs(value / theirs[at] - 1)));
  });
  return Math.max(...errors);
}

test.for(Object.keys(blocks))("%s agrees with its peer", async (name, { annotate }) => {
  const error = worstError(blocks[name], COMPARISONS[name]);
  await annotate(`worst relative difference ${error.toExponential(1)}`);
  expect(error).toBeLessThan(blocks[name].suggested_rtol);
});

test("TMA agrees with 30-digit arithmetic, where the peer's wavenumber is only a fit", () => {
  const exact = (c) => [COMPARISONS.tma(c)[0], c.S_exact_mpmath];
  expect(worstError(blocks.tma, exact)).toBeLessThan(1e-9);
});

test("the comparison notices standard gravity in place of 9.81", () => {
  const block = { ...blocks.pierson_moskowitz_by_wind, g: 9.80665 };
  expect(worstError(block, COMPARISONS.pierson_moskowitz_by_wind)).toBeGreaterThan(1e-4);
});
