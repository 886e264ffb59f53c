/**
 * The transforms that race, each at its best: its input already lies in its own format and order,
 * and its result is left there.
 */
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import FFT from "fft.js";
import { SimdTransform } from "../src/fft/simd.js";
import { type KernelBuild, REALS } from "../src/fft/simd-kernels.js";
import type { Contender } from "./timing.js";

export interface Entrant {
  readonly contender: Contender;
  /** What the timed work last made, as N² pairs of re, im. */
  result(): ArrayLike<number>;
}

/** A centred spectrum with mode 0 moved to index 0, and with sign −1 each mode moved to −mode. */
function naturalOrder(spectrum: Float64Array, size: number, sign: 1 | -1): Float64Array {
  const index = (natural: number) => (size / 2 + sign * natural) & (size - 1);
  return spectrum.map((_, at) => {
    const cell = at >> 1;
    return spectrum[2 * (index(Math.floor(cell / size)) * size + index(cell % size)) + (at & 1)];
  });
}

export function ours(build: KernelBuild, spectrum: Float64Array, size: number): Entrant {
  const transform = new SimdTransform(build, size);
  const input = new REALS[build.precision](spectrum);
  return {
    contender: { prepare: () => transform.write(input), run: transform.run },
    result: () => transform.read(),
  };
}

/** On plain arrays, by its forward transform, which has no scaling pass. */
export function fftJs(spectrum: Float64Array, size: number): Entrant & { contender: () => void } {
  const plan = new FFT(size);
  const lines = (count: number): number[][] =>
    Array.from({ length: count }, () => plan.createComplexArray());
  const [input, rows, columns, results] = [size, size, 4, 4].map(lines);
  naturalOrder(spectrum, size, -1).forEach((value, at) => {
    input[Math.floor(at / (2 * size))][at % (2 * size)] = value;
  });
  const contender = () => {
    for (let z = 0; z < size; z++) plan.transform(rows[z], input[z]);
    for (let x = 0; x < size; x += 4) {
      gatherColumns(rows, 2 * x, columns);
      for (let column = 0; column < 4; column++) plan.transform(results[column], columns[column]);
      scatterColumns(rows, 2 * x, results);
    }
  };
  return { contender, result: () => rows.flat() };
}

/** Four columns fill a cache line. Written out, this is a tenth faster than with a loop over them. */
function gatherColumns(rows: number[][], at: number, [a, b, c, d]: number[][]): void {
  for (let z = 0, re = 0; z < rows.length; z++, re += 2) {
    const row = rows[z];
    a[re] = row[at];
    a[re + 1] = row[at + 1];
    b[re] = row[at + 2];
    b[re + 1] = row[at + 3];
    c[re] = row[at + 4];
    c[re + 1] = row[at + 5];
    d[re] = row[at + 6];
    d[re + 1] = row[at + 7];
  }
}

function scatterColumns(rows: number[][], at: number, [a, b, c, d]: number[][]): void {
  for (let z = 0, re = 0; z < rows.length; z++, re += 2) {
    const row = rows[z];
    row[at] = a[re];
    row[at + 1] = a[re + 1];
    row[at + 2] = b[re];
    row[at + 3] = b[re + 1];
    row[at + 4] = c[re];
    row[at + 5] = c[re + 1];
    row[at + 6] = d[re];
    row[at + 7] = d[re + 1];
  }
}

/** Columns of f32 pairs in a cache line. */
const COLUMNS = 8;

interface Pffft {
  readonly HEAPF32: Float32Array;
  readonly HEAPF64: Float64Array;
  _pffft_aligned_malloc(bytes: number): number;
  _pffft_new_setup(size: number, kind: number): number;
  _pffft_transform_ordered(
    setup: number,
    from: number,
    to: number,
    work: number,
    way: number,
  ): void;
}

/** Moves `COLUMNS` columns of f32 pairs, each as one 64-bit word. A loop over them is slower. */
function moveColumns(cells: Float64Array, size: number, from: Strides, to: Strides): void {
  const [source, sourceRow, sourceColumn] = from;
  const [target, targetRow, targetColumn] = to;
  for (let z = 0, read = source, write = target; z < size; z++) {
    cells[write] = cells[read];
    cells[write + targetColumn] = cells[read + sourceColumn];
    cells[write + 2 * targetColumn] = cells[read + 2 * sourceColumn];
    cells[write + 3 * targetColumn] = cells[read + 3 * sourceColumn];
    cells[write + 4 * targetColumn] = cells[read + 4 * sourceColumn];
    cells[write + 5 * targetColumn] = cells[read + 5 * sourceColumn];
    cells[write + 6 * targetColumn] = cells[read + 6 * sourceColumn];
    cells[write + 7 * targetColumn] = cells[read + 7 * sourceColumn];
    read += sourceRow;
    write += targetRow;
  }
}

type Strides = readonly [start: number, row: number, column: number];

/** Its SIMD build, in place in its own memory, with rows padded as ours are. */
export async function pffft(spectrum: Float64Array, size: number): Promise<Entrant> {
  // The package has no type declarations, so its name is kept from the compiler.
  const name = "@echogarden/pffft-wasm/simd";
  const library: Pffft = await (await import(name)).default();
  const [complex, backward, cellBytes] = [1, 1, 8];
  const stride = size + COLUMNS;
  const setup = library._pffft_new_setup(size, complex);
  const [grid, columns, work] = [size, COLUMNS, 1].map(
    (rows) => library._pffft_aligned_malloc(rows * stride * cellBytes) / cellBytes,
  );
  const transformRows = (start: number, count: number) => {
    for (let row = 0; row < count; row++) {
      const address = (start + row * stride) * cellBytes;
      library._pffft_transform_ordered(setup, address, address, work * cellBytes, backward);
    }
  };
  const input = new Float32Array(naturalOrder(spectrum, size, 1));
  const rows = Array.from({ length: size }, (_, z) =>
    library.HEAPF32.subarray(2 * (grid + z * stride), 2 * (grid + z * stride + size)),
  );
  const prepare = () => {
    for (const [z, row] of rows.entries())
      row.set(input.subarray(2 * z * size, 2 * (z + 1) * size));
  };
  const run = () => {
    transformRows(grid, size);
    for (let x = 0; x < size; x += COLUMNS) {
      moveColumns(library.HEAPF64, size, [grid + x, stride, 1], [columns, 1, stride]);
      transformRows(columns, COLUMNS);
      moveColumns(library.HEAPF64, size, [columns, 1, stride], [grid + x, stride, 1]);
    }
  };
  return { contender: { prepare, run }, result: () => rows.flatMap((row) => [...row]) };
}

/** Builds `fftw.c`. Without a C compiler and FFTW it says so, and gives nothing. */
export function buildFftw(): ((spectrum: Float64Array, size: number) => Entrant) | undefined {
  const folder = mkdtempSync(join(tmpdir(), "spectral-ocean-fftw-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  const [program, wisdom, input, output] = ["fftw", "wisdom", "input", "output"].map((name) =>
    join(folder, name),
  );
  const source = fileURLToPath(new URL("fftw.c", import.meta.url));
  if (spawnSync("cc", ["-O2", source, "-o", program, "-lfftw3f", "-lm"]).status !== 0) {
    console.log("FFTW is skipped: bench/fftw.c needs cc and libfftw3f (Debian: libfftw3-dev).");
    return undefined;
  }
  console.log("FFTW takes a minute or two to plan.");
  return (spectrum, size) => {
    writeFileSync(input, new Float32Array(naturalOrder(spectrum, size, 1)));
    const run = (...more: string[]) =>
      Number(execFileSync(program, [`${size}`, wisdom, input, ...more], { encoding: "utf8" }));
    const result = () => {
      run(output);
      return new Float32Array(new Uint8Array(readFileSync(output)).buffer);
    };
    return { contender: { selfTimed: run, isBurst: true }, result };
  };
}
