/**
 * Each cascade's share of the wavenumbers. Power windows w(k) sum to 1 wherever bands meet, and
 * amplitudes take √w. An assigned crossover is the geometric mean of one cascade's Nyquist
 * wavenumber and the next finer one's fundamental.
 */

/** The wavenumbers [kMin, kMax) in rad/m. It is empty where they are equal. */
export interface Band {
  readonly kMin: number;
  readonly kMax: number;
  /** The window rises from this many octaves below kMin to as many above. 0 is a hard edge. */
  readonly fadeIn: number;
  /** The same for its fall at kMax. */
  readonly fadeOut: number;
}

/** A grid that wants a band. */
export interface BandRequest {
  readonly size: number;
  /** L in m. */
  readonly patchSize: number;
  /** An explicit [kMin, kMax) in rad/m. */
  readonly band?: readonly [number, number];
}

export interface BandRules {
  /** The share of the Nyquist wavenumber that is left empty below it, in [0, 1). */
  readonly guardBand: number;
  /** The width in octaves over which neighbours cross-fade, where their grids have the room. */
  readonly overlap: number;
}

/** The part of the power above an edge: a step, or sin² over ± `fade` octaves. */
function rise(k: number, edge: number, fade: number): number {
  if (fade === 0) return k >= edge ? 1 : 0;
  const across = Math.max(-1, Math.min(1, Math.log2(k / edge) / fade));
  return (1 + Math.sin((Math.PI / 2) * across)) / 2;
}

/** w(k) in [0, 1], for k in rad/m. */
export function powerWindow(k: number, band: Band): number {
  return rise(k, band.kMin, band.fadeIn) - rise(k, band.kMax, band.fadeOut);
}

/** Where the window starts to rise, has risen, starts to fall and has fallen, in rad/m. */
export function windowEdges(band: Band): [number, number, number, number] {
  const [below, above] = [2 ** band.fadeIn, 2 ** band.fadeOut];
  return [band.kMin / below, band.kMin * below, band.kMax / above, band.kMax * above];
}

/**
 * The wavenumbers that a grid can hold in every direction, in rad/m: from the corner of the cell
 * at k = 0 to the guard band, and never into a cell of the Nyquist lines.
 */
function capacity({ size, patchSize }: BandRequest, guardBand: number) {
  const step = (2 * Math.PI) / patchSize;
  const cells = Math.min(((1 - guardBand) * size) / 2, size / 2 - 0.5);
  return { least: step * Math.SQRT1_2, most: step * cells, step, nyquist: (step * size) / 2 };
}

/**
 * Gives each grid its band, in the order asked. Neighbours are neighbours by patch size.
 *
 * An explicit band is cut to what its grid can hold. Where the next finer band was to meet it,
 * that one takes over what was cut, so a lower resolution opens no gap.
 */
export function assignBands(requests: readonly BandRequest[], rules: BandRules): Band[] {
  const grids = requests
    .map((request, at) => ({ at, ...request, ...capacity(request, rules.guardBand) }))
    .sort((a, b) => b.patchSize - a.patchSize);
  const bands = grids.map(() => ({ kMin: 0, kMax: 0, fadeIn: 0, fadeOut: 0 }));

  grids.forEach((grid, rank) => {
    const [coarser, finer] = [grids[rank - 1], grids[rank + 1]];
    const meets = coarser && (!grid.band || grid.band[0] === coarser.band?.[1]);
    const from = meets ? bands[rank - 1].kMax : (grid.band?.[0] ?? 0);
    const crossover = finer && (finer.band?.[0] ?? Math.sqrt(grid.nyquist * finer.step));
    const to = grid.band?.[1] ?? crossover ?? Infinity;
    bands[rank].kMin = Math.max(from, grid.least);
    bands[rank].kMax = Math.max(bands[rank].kMin, Math.min(to, grid.most));
  });

  for (let rank = 1; rank < bands.length; rank++) {
    const [below, above] = [bands[rank - 1], bands[rank]];
    if (below.kMax !== above.kMin) continue;
    const room = Math.min(
      grids[rank - 1].most / below.kMax,
      above.kMin / grids[rank].least,
      Math.sqrt(below.kMax / below.kMin),
      Math.sqrt(above.kMax / above.kMin),
    );
    above.fadeIn = Math.max(0, Math.min(rules.overlap / 2, Math.log2(room)));
    below.fadeOut = above.fadeIn;
  }
  return requests.map((_, at) => bands[grids.findIndex((grid) => grid.at === at)]);
}

/** The stretches between the lowest and the highest band that none holds, in rad/m. */
export function bandGaps(bands: readonly Band[]): [number, number][] {
  const filled = bands.filter((band) => band.kMax > band.kMin).sort((a, b) => a.kMin - b.kMin);
  const gaps: [number, number][] = [];
  let reached = filled[0]?.kMax;
  for (const { kMin, kMax } of filled) {
    if (kMin > reached) gaps.push([reached, kMin]);
    reached = Math.max(reached, kMax);
  }
  return gaps;
}
