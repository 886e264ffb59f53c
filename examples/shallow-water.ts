/**
 * A receiver for `ocean.handOff`: the linear shallow-water equations over a flat bed,
 *
 *     ∂η/∂t + ∇·q = 0        ∂q/∂t + c² ∇η = 0
 *
 * in a channel that is open to the sea at x = 0 and periodic along z. Elevations lie at the cells'
 * centres and discharges on their faces, half a step apart in time. `coast.ts` runs it.
 */
export interface ChannelOptions {
  /** The cells along x and z. */
  readonly cells: readonly [number, number];
  /** Their sides in m. */
  readonly spacing: readonly [number, number];
  /** c = √(g d) in m/s. */
  readonly speed: number;
  /** The far end absorbs a wave whose angle from +x has this cosine. At 0 it is a wall. */
  readonly absorbs: number;
}

export class Channel {
  /** In s: 0.7 of the longest stable step. */
  readonly dt: number;
  /** The time in s of `elevation`. The discharges are half a step behind. */
  time = 0;
  /** η in m, with index z·columns + x. */
  readonly elevation: Float64Array;
  /** qx in m²/s on each cell's seaward face and at the far end, with index z·(columns + 1) + x. */
  readonly qx: Float64Array;
  readonly #qz: Float64Array;
  readonly #options: ChannelOptions;

  constructor(options: ChannelOptions) {
    const { cells, spacing, speed } = options;
    this.#options = options;
    this.dt = 0.7 / (speed * Math.hypot(1 / spacing[0], 1 / spacing[1]));
    this.elevation = new Float64Array(cells[0] * cells[1]);
    this.qx = new Float64Array((cells[0] + 1) * cells[1]);
    this.#qz = new Float64Array(cells[0] * cells[1]);
  }

  /** The middles of the faces at `x` metres from the open end, as x, z, x, z and so on. */
  line(x: number): number[] {
    const { cells, spacing } = this.#options;
    return Array.from({ length: cells[1] }, (_, row) => [x, (row + 0.5) * spacing[1]]).flat();
  }

  /** @param incoming The incoming characteristic in m along `line(0)`, at `time`. */
  step(incoming: ArrayLike<number>): void {
    const { cells, spacing, speed, absorbs } = this.#options;
    const [columns, rows] = cells;
    const { elevation, qx, dt } = this;
    const qz = this.#qz;
    const [alongX, alongZ] = spacing.map((side) => (speed * dt) / side);
    for (let row = 0; row < rows; row++) {
      const [cell, face] = [row * columns, row * (columns + 1)];
      const below = ((row + rows - 1) % rows) * columns;
      for (let x = 0; x < columns; x++) {
        if (x > 0) qx[face + x] -= speed * alongX * (elevation[cell + x] - elevation[cell + x - 1]);
        qz[cell + x] -= speed * alongZ * (elevation[cell + x] - elevation[below + x]);
      }
      // Each end's face is pushed by half a cell. At the open end η = 2·incoming − qx/c, which
      // leaves the outgoing characteristic free. At the far end η = qx / (c · absorbs).
      const push = 2 * speed * alongX;
      qx[face] =
        ((1 - alongX) * qx[face] + push * (2 * incoming[row] - elevation[cell])) / (1 + alongX);
      qx[face + columns] =
        ((absorbs - alongX) * qx[face + columns] + absorbs * push * elevation[cell + columns - 1]) /
        (absorbs + alongX);
    }
    for (let row = 0; row < rows; row++) {
      const [cell, face] = [row * columns, row * (columns + 1)];
      const above = ((row + 1) % rows) * columns;
      for (let x = 0; x < columns; x++) {
        const outX = (qx[face + x + 1] - qx[face + x]) / spacing[0];
        const outZ = (qz[above + x] - qz[cell + x]) / spacing[1];
        elevation[cell + x] -= dt * (outX + outZ);
      }
    }
    this.time += dt;
  }

  /** The mean of η² + |q|²/c² in m²: the energy per area, over ρg/2. */
  energy(): number {
    const squares = (values: Float64Array) => values.reduce((sum, value) => sum + value ** 2, 0);
    const kinetic = (squares(this.qx) + squares(this.#qz)) / this.#options.speed ** 2;
    return (squares(this.elevation) + kinetic) / this.elevation.length;
  }
}
