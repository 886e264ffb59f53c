/** The bare complex transform of `fft/port.ts`: along rows, then along columns in place. */
import { checked } from "./errors.js";
import type { CompileLines, LinePass } from "./fft/line-pass.js";
import { Ledger } from "./ledger.js";
import { readAll } from "./readback.js";
import { Recorder } from "./recorder.js";
import { BUFFER } from "./usage.js";

/** A line is two neighbouring rows, one in each lane. */
const ROWS = /* wgsl */ `
@group(0) @binding(0) var<storage> spectra: array<vec2f>;
@group(0) @binding(1) var<storage, read_write> fields: array<vec2f>;

var<private> row_start: u32;

fn lines_needed(layer: u32) -> u32 { return N / 2; }

fn begin(layer: u32, part: u32, line: u32) {
  row_start = (layer * N + 2 * line) * N;
}

fn load(distance: i32, side: i32) -> Point {
  let cell = row_start + N / 2 + u32(side * distance);
  return Point(spectra[cell], spectra[cell + N]);
}

fn store_point(index: u32, point: Point) {
  fields[row_start + index] = point[0];
  fields[row_start + index + N] = point[1];
}
`;

/** A line is two neighbouring columns, one in each lane. */
const COLUMNS = /* wgsl */ `
@group(0) @binding(0) var<storage, read_write> fields: array<vec4f>;

var<private> column_start: u32;

fn lines_needed(layer: u32) -> u32 { return N / 2; }

// The last field comes first, while the cache still holds what the row pass wrote.
fn begin(layer: u32, part: u32, line: u32) {
  column_start = arrayLength(&fields) - (layer + 1) * N * (N / 2) + line;
}

fn load(distance: i32, side: i32) -> Point {
  let cells = fields[column_start + (N / 2 + u32(side * distance)) * (N / 2)];
  return Point(cells.xy, cells.zw);
}

fn store_point(index: u32, point: Point) {
  fields[column_start + index * (N / 2)] = vec4f(point[0], point[1]);
}
`;

/** Transforms of one size, with their buffers. Each buffer holds its fields one after another. */
export interface Transforms {
  readonly spectra: GPUBuffer;
  readonly fields: GPUBuffer;
  record(recorder: Recorder): void;
}

/** The kernels of the rows and of the columns. */
export function compileTransform(device: GPUDevice, compileLines: CompileLines, size: number) {
  const pass = (name: string, rest: Pick<LinePass, "neighbours" | "bindings" | "code">) =>
    compileLines(device, { name: `${size}² ${name}`, size, lanes: 2, parts: 1, ...rest });
  return Promise.all([
    pass("transform rows", { neighbours: 1, bindings: 2, code: ROWS }),
    pass("transform columns", { neighbours: 4, bindings: 1, code: COLUMNS }),
  ]);
}

/** Compiles and allocates for `count` transforms at once. */
export async function planTransforms(
  ledger: Ledger,
  compileLines: CompileLines,
  size: number,
  count: number,
): Promise<Transforms> {
  const { device } = ledger;
  const [rows, columns] = await compileTransform(device, compileLines, size);
  return checked(device, `allocating a transform of size ${size}`, () => {
    const bytes = 8 * size * size * count;
    const spectra = ledger.buffer(`${size}² spectra`, bytes, BUFFER.STORAGE | BUFFER.COPY_DST);
    const fields = ledger.buffer(`${size}² fields`, bytes, BUFFER.STORAGE | BUFFER.COPY_SRC);
    const passes = [
      rows.bind(ledger, [spectra, fields], count),
      columns.bind(ledger, [fields], count),
    ];
    const record = (recorder: Recorder) => {
      for (const run of passes) run(recorder, count, size / 2);
    };
    return { spectra, fields, record };
  });
}

/** Uploads one spectrum, transforms it and reads it back. It leaves nothing allocated. */
export async function transformOnce(
  device: GPUDevice,
  compileLines: CompileLines,
  spectrum: ArrayLike<number>,
  size: number,
): Promise<Float32Array> {
  const values = new Float32Array(spectrum);
  const ledger = new Ledger(device);
  try {
    const plan = await planTransforms(ledger, compileLines, size, 1);
    const running = checked(device, `running a transform of size ${size}`, () => {
      device.queue.writeBuffer(plan.spectra, 0, values);
      const recorder = new Recorder(device, "transform");
      plan.record(recorder);
      recorder.submit();
    });
    // The queue has taken its copy of the spectrum, so that array can hold the field.
    const reading = readAll(device, [{ buffer: plan.fields }], ([{ buffer }]) =>
      values.set(new Float32Array(buffer, 0, values.length)),
    );
    await Promise.all([running, reading]);
    return values;
  } finally {
    ledger.releaseAll();
  }
}
