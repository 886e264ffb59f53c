/** Moves fields between the layout of `port.ts` and a declared one. Every step is exact. */
import { type FullConvention, scaleFactor } from "./convention.js";
import { BYTES_PER_NUMBER } from "./half-float.js";
import type { Precision } from "./port.js";

/** All that fixes how a port's numbers are stored. */
export interface Format {
  readonly convention: FullConvention;
  readonly precision: Precision;
}

/** In numbers: a cell's real part is at first + row·pitch + column·stride. */
interface Storage {
  readonly columns: number;
  readonly first: number;
  readonly stride: number;
  readonly pitch: number;
  /** From a real part to its imaginary part. */
  readonly imaginary: number;
  readonly length: number;
}

function storage(format: Format, size: number, columns: number, parts: number, alignment: number) {
  const { layout, lanes } = format.convention;
  const stride = { interleaved: parts, split: 1, rgba: 4 }[layout];
  const multiple = Math.ceil(alignment / BYTES_PER_NUMBER[format.precision]);
  const pitch = Math.ceil((columns * stride) / multiple) * multiple;
  return {
    columns,
    first: lanes === "ba" ? 2 : 0,
    stride,
    pitch,
    imaginary: layout === "split" ? size * pitch : 1,
    length: size * pitch * (layout === "split" ? parts : 1),
  };
}

export function inputStorage(format: Format, size: number): Storage {
  const { input, inputRowAlignment } = format.convention;
  return storage(format, size, input === "half" ? size / 2 + 1 : size, 2, inputRowAlignment);
}

export function outputStorage(format: Format, size: number): Storage {
  const { output, outputRowAlignment } = format.convention;
  return storage(format, size, size, output === "real" ? 1 : 2, outputRowAlignment);
}

/** Whether an output may have this many numbers. The last row's padding may be left off. */
export function isOutputLength(length: number, format: Format, size: number): boolean {
  const stored = outputStorage(format, size);
  return length === stored.length || length === stored.length - stored.pitch + size * stored.stride;
}

/** A centred spectrum as the port expects it, in a new array. Padding and spare lanes are zero. */
export function encodeSpectrum(spectrum: Float64Array, format: Format, size: number): Float64Array {
  const { columns, first, stride, pitch, imaginary, length } = inputStorage(format, size);
  const shiftZ = format.convention.order === "natural" ? size / 2 : 0;
  const shiftX = format.convention.input === "half" ? size / 2 : shiftZ;
  const encoded = new Float64Array(length);
  for (let row = 0; row < size; row++) {
    for (let column = 0, at = first + row * pitch; column < columns; column++, at += stride) {
      const source = 2 * ((row ^ shiftZ) * size + (column ^ shiftX));
      encoded[at] = spectrum[source];
      encoded[at + imaginary] = spectrum[source + 1];
    }
  }
  return encoded;
}

/** What a port returned, as a field of `port.ts`. Numbers past the end of `output` become NaN. */
export function decodeField(output: Float64Array, format: Format, size: number): Float64Array {
  const { convention } = format;
  const { first, stride, pitch, imaginary } = outputStorage(format, size);
  const [stepX, stepZ] = convention.transposed ? [pitch, stride] : [stride, pitch];
  const gain = 1 / scaleFactor(convention, size);
  const isComplex = convention.output === "complex";
  // The negative exponent gives the same field at −j.
  const { sign } = convention;
  const field = new Float64Array(2 * size * size);
  for (let z = 0, at = 0; z < size; z++) {
    const row = first + ((sign * z) & (size - 1)) * stepZ;
    for (let x = 0; x < size; x++, at += 2) {
      const source = row + ((sign * x) & (size - 1)) * stepX;
      field[at] = gain * output[source];
      if (isComplex) field[at + 1] = gain * output[source + imaginary];
    }
  }
  return field;
}
