/**
 * Quadrature nodes over frequency and direction, for work that needs the nodes themselves and not
 * only their sum: statistics of direction, and spectra that are handed to another model.
 */
import { integrateSpectrum } from "./quadrature.js";
import { type FrequencySpectrum, type WaveSystem, wrapAngle } from "./wave-system.js";

const TURN = 2 * Math.PI;

/**
 * Two frequencies in rad/s, beyond each of which lies at most `share` of the variance. Neither is
 * sought further than 24 octaves from the peak.
 */
export function occupiedRange(spectrum: FrequencySpectrum, share: number): [number, number] {
  const allowed = share * integrateSpectrum(spectrum);
  const reach = (step: number, beyond: (omega: number) => number) => {
    let omega = spectrum.peak * step;
    for (let n = 1; n < 48 && beyond(omega) > allowed; n++) omega *= step;
    return omega;
  };
  return [
    reach(Math.SQRT1_2, (omega) => integrateSpectrum(spectrum, undefined, 0, omega)),
    reach(Math.SQRT2, (omega) => integrateSpectrum(spectrum, undefined, omega)),
  ];
}

/** A frequency, and the width that it stands for, both in rad/s. */
export interface FrequencyNode {
  readonly omega: number;
  readonly width: number;
}

/** An eighth of an octave is about as wide as the σ of JONSWAP's peak. */
const PANELS_AN_OCTAVE = 8;
/** A panel is halved until its error is under this share of the whole variance. */
const PANEL_TOLERANCE = 1e-8;
/** Bound the work on a function that never settles, such as noise. */
const MOST_HALVINGS = { panels: 500, arcs: 50_000 };

/** The three-point Gauss rule. */
function panelNodes(from: number, to: number): FrequencyNode[] {
  const half = (to - from) / 2;
  return [-1, 0, 1].map((side) => ({
    omega: from + half * (1 + side * Math.sqrt(0.6)),
    width: (half * (side === 0 ? 8 : 5)) / 9,
  }));
}

/** How far that rule is from Boole's, which looks just inside the ends and so sees any step. */
function panelError({ density }: FrequencySpectrum, from: number, to: number): number {
  const at = (along: number) => (to - from) * density(from + along * (to - from));
  const boole = (7 * (at(1e-9) + at(1 - 1e-9)) + 32 * (at(0.25) + at(0.75)) + 12 * at(0.5)) / 90;
  return Math.abs(
    panelNodes(from, to).reduce((sum, { omega, width }) => sum + width * density(omega), -boole),
  );
}

/**
 * Rising nodes that integrate S, times anything smooth between its knots, from one frequency above
 * 0 to another in rad/s.
 */
export function frequencyNodes(
  spectrum: FrequencySpectrum,
  from: number,
  to: number,
): FrequencyNode[] {
  const limit = PANEL_TOLERANCE * integrateSpectrum(spectrum);
  const inside = (spectrum.knots ?? []).filter((knot) => knot > from && knot < to);
  const edges = [...new Set([from, ...inside, to])].sort((a, b) => a - b);
  const panels = edges.slice(1).flatMap((end, at) => {
    const count = Math.ceil(PANELS_AN_OCTAVE * Math.log2(end / edges[at]));
    const edge = (n: number) => edges[at] * (end / edges[at]) ** (n / count);
    return Array.from({ length: count }, (_, n) => [edge(n), edge(n + 1)]);
  });
  const most = panels.length + 2 * MOST_HALVINGS.panels;
  const nodes: FrequencyNode[] = [];
  // The list grows as it is read, so wide panels are settled before narrow ones.
  for (const [start, end] of panels) {
    const middle = (start + end) / 2;
    const unsettled = panelError(spectrum, start, end) > limit;
    if (unsettled && panels.length < most) panels.push([start, middle], [middle, end]);
    else nodes.push(...panelNodes(start, end));
  }
  return nodes.sort((a, b) => a.omega - b.omega);
}

/** An arc is halved until that changes Simpson's rule by less than this share of the circle. */
const ARC_TOLERANCE = 1e-10;

/**
 * Visits nodes that integrate a system's D at one frequency, by Boole's rule on arcs that are
 * halved where D is sharp. Maximum entropy can give peaks a thousandth of a degree wide.
 *
 * @param visit Is given a direction from +x, in [0, 2π], and its share of the circle's variance.
 * @param arcs How many equal arcs to start from. No arc straddles the ends of these.
 */
export function roundCircle(
  system: WaveSystem,
  omega: number,
  visit: (angle: number, share: number) => void,
  arcs = 360,
): void {
  const spreading = system.spreading(omega);
  const at = (angle: number) => spreading(wrapAngle(angle - system.direction));
  let halvings = 0;
  const addArc = (from: number, step: number, first: number, middle: number, last: number) => {
    const left = at(from + step);
    const right = at(from + 3 * step);
    const change = (step / 3) * Math.abs(first - 4 * left + 6 * middle - 4 * right + last);
    if (change > ARC_TOLERANCE && halvings++ < MOST_HALVINGS.arcs) {
      addArc(from, step / 2, first, left, middle);
      addArc(from + 2 * step, step / 2, middle, right, last);
      return;
    }
    const unit = (2 * step) / 45;
    visit(from, 7 * unit * first);
    visit(from + step, 32 * unit * left);
    visit(from + 2 * step, 12 * unit * middle);
    visit(from + 3 * step, 32 * unit * right);
    visit(from + 4 * step, 7 * unit * last);
  };
  const width = TURN / arcs;
  for (let arc = 0, first = at(0); arc < arcs; arc++) {
    const last = at((arc + 1) * width);
    addArc(arc * width, width / 4, first, at((arc + 0.5) * width), last);
    first = last;
  }
}

/**
 * Adds an amount to the two directions on either side of its angle, in proportion to nearness.
 * Unlike plain bins, that keeps the mean direction of a sea that is narrower than a bin.
 *
 * @param ring An entry for each of some equally spaced directions, the first along +x.
 */
export function addAtAngle(ring: Float64Array, angle: number, amount: number): void {
  const place = (angle / TURN - Math.floor(angle / TURN)) * ring.length;
  const below = Math.floor(place);
  ring[below % ring.length] += (below + 1 - place) * amount;
  ring[(below + 1) % ring.length] += (place - below) * amount;
}

/** The limit of the sea's own gate on |∫ D dθ − 1|. */
const NORMALISATION = 5e-4;

/**
 * The systems' S(ω) in m²·s/rad, shared among equally spaced directions, the first along +x.
 *
 * @throws RangeError if a spreading does not integrate to 1.
 */
export function densityByDirection(
  systems: readonly WaveSystem[],
  omega: number,
  directions: number,
): Float64Array {
  const ring = new Float64Array(directions);
  for (const [index, system] of systems.entries()) {
    const density = system.density(omega);
    if (density === 0) continue;
    let total = 0;
    const add = (angle: number, share: number) => {
      total += share;
      addAtAngle(ring, angle, share * density);
    };
    roundCircle(system, omega, add, directions * Math.ceil(360 / directions));
    if (!(Math.abs(total - 1) <= NORMALISATION)) {
      throw new RangeError(
        `the spreading of waves[${index}] must integrate to 1, got ${total} at ω = ${omega} rad/s`,
      );
    }
  }
  return ring;
}
