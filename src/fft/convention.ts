/** How a port's transform and storage differ from those of `port.ts`, so that it needs no adapter. */
import * as v from "valibot";
import { type Data, isData } from "../config/data.js";
import { parseFields } from "../config/parse-fields.js";
import { flag, must, oneOf } from "../config/quantity.js";
import { cellCount, type Shape } from "./shape.js";

export const SCALES = ["none", "1/N", "1/N^2"] as const;

/**
 * How many numbers lie from the start of one row to the next. "in-place" is 2(⌊N/2⌋ + 1), which is
 * N + 2 for an even width: real rows as FFTW and cuFFT pad them to transform them in place.
 */
export type RowPitch = number | "in-place";

/** A convention with its defaults filled in. N is an axis's length, and N² the number of cells. */
export interface FullConvention {
  /** The sign of the exponent. Default 1. */
  readonly sign: 1 | -1;
  /** What the port multiplies the whole sum by. "1/N" is the root of "1/N^2". Default "none". */
  readonly scale: (typeof SCALES)[number];
  /**
   * Where mode 0 lies in the spectrum: at index ⌊N/2⌋ ("centred", the default) or at index 0. The
   * spectrum is the input, unless that is real.
   */
  readonly order: "centred" | "natural";
  /** Whether the output's rows run along z, at index x·height + z. Default false. */
  readonly transposed: boolean;
  /** Pairs of re, im (the default); a plane of re, then one of im; or four numbers a cell. */
  readonly layout: "interleaved" | "split" | "rgba";
  /** Which lanes of an "rgba" cell hold re and im. "both" is two signals. Default "rg". */
  readonly lanes: "rg" | "ba" | "both";
  /** "half" is x modes 0 to ⌊N/2⌋ of a Hermitian spectrum. "real" is a real field. Default "full". */
  readonly input: "full" | "half" | "real";
  /** "real" is the real parts alone. "half" is x modes 0 to ⌊N/2⌋. Default "complex". */
  readonly output: "complex" | "real" | "half";
  /** Input rows are padded to a multiple of this many bytes. Default 1: tight. */
  readonly inputRowAlignment: number;
  /** Output rows are padded to a multiple of this many bytes. Default 1: tight. */
  readonly outputRowAlignment: number;
  /** Instead of `inputRowAlignment`. */
  readonly inputRowPitch?: RowPitch;
  /** Instead of `outputRowAlignment`. */
  readonly outputRowPitch?: RowPitch;
}

export const DEFAULT_CONVENTION: FullConvention = {
  sign: 1,
  scale: "none",
  order: "centred",
  transposed: false,
  layout: "interleaved",
  lanes: "rg",
  input: "full",
  output: "complex",
  inputRowAlignment: 1,
  outputRowAlignment: 1,
};

// No object here is spread into another, since a bundler could then not drop this table.
const UNSCALED = { order: "natural" } as const;
const SCALED = { order: "natural", scale: "1/N^2" } as const;
const TO_REAL = { order: "natural", input: "half", output: "real" } as const;
const FROM_REAL = { sign: -1, order: "natural", input: "real", output: "half" } as const;

/** The transforms of well-known libraries. */
export const NAMED_CONVENTIONS = {
  /** `numpy.fft.ifft2` */
  numpy: SCALED,
  /** `numpy.fft.irfft2` */
  "numpy-irfft2": { order: "natural", scale: "1/N^2", input: "half", output: "real" },
  /** `numpy.fft.rfft2` */
  "numpy-rfft2": FROM_REAL,
  /** `fftw_plan_dft_2d` with `FFTW_BACKWARD` */
  fftw: UNSCALED,
  /** `fftw_plan_dft_c2r_2d` */
  "fftw-c2r": TO_REAL,
  /** `fftw_plan_dft_r2c_2d` */
  "fftw-r2c": FROM_REAL,
  /** `cufftExecC2C` with `CUFFT_INVERSE` */
  cufft: UNSCALED,
  /** `cufftExecC2R` */
  "cufft-c2r": TO_REAL,
  /** `cufftExecR2C` */
  "cufft-r2c": FROM_REAL,
  /** `inverseTransform` along both axes */
  "fft.js": SCALED,
} as const satisfies Record<string, Partial<FullConvention>>;

type ConventionName = keyof typeof NAMED_CONVENTIONS;

/** A library's name, or the fields that differ from the default or from a `preset`. */
export type Convention =
  ConventionName | (Partial<FullConvention> & { readonly preset?: ConventionName });

// The schemas are made on use, so that a bundle which only needs the defaults can drop them.
const knownNames = () => Object.keys(NAMED_CONVENTIONS) as ConventionName[];
const nameSchema = () => oneOf(knownNames());

function fieldsSchema() {
  const alignmentSchema = oneOf(Array.from({ length: 13 }, (_, power) => 2 ** power));
  const pitchSchema = v.custom<RowPitch>(
    (pitch) => pitch === "in-place" || (Number.isSafeInteger(pitch) && Number(pitch) > 0),
    must('a count of numbers, or "in-place" for the N + 2 of real rows'),
  );

  const entries = {
    preset: nameSchema(),
    sign: oneOf([1, -1]),
    scale: oneOf(SCALES),
    order: oneOf(["centred", "natural"]),
    transposed: flag(),
    layout: oneOf(["interleaved", "split", "rgba"]),
    lanes: oneOf(["rg", "ba", "both"]),
    input: oneOf(["full", "half", "real"]),
    output: oneOf(["complex", "real", "half"]),
    inputRowAlignment: alignmentSchema,
    outputRowAlignment: alignmentSchema,
    inputRowPitch: pitchSchema,
    outputRowPitch: pitchSchema,
  };

  return v.pipe(
    v.custom<Data>(isData, must("a name or an object")),
    v.partial(
      v.strictObject(entries, `is unknown. The fields are ${Object.keys(entries).join(", ")}.`),
    ),
  );
}

/** Says which fields cannot go together, if any. */
export function conflictIn(convention: FullConvention): string | undefined {
  const { layout, lanes, input, output } = convention;
  if (lanes !== "rg" && layout !== "rgba") return `lanes needs the layout "rgba", got "${layout}"`;
  if (output === "half" && input !== "real")
    return `output "half" needs the input "real", got "${input}"`;
  if (input === "real" && output === "real")
    return 'input "real" needs the output "half" or "complex"';
  for (const side of ["input", "output"] as const) {
    const pitch = convention[`${side}RowPitch`];
    if (pitch && convention[`${side}RowAlignment`] > 1) {
      return `${side}RowPitch and ${side}RowAlignment both pad the rows: give only one`;
    }
    if (pitch === "in-place" && (convention[side] !== "real" || layout === "rgba")) {
      return `${side}RowPitch "in-place" pads rows of real numbers: it needs the ${side} "real", in a layout other than "rgba"`;
    }
  }
  return undefined;
}

/** Checks a declaration, and fills in its defaults. */
export function resolveConvention(convention: Convention = {}): FullConvention {
  const { preset, ...fields } =
    typeof convention === "string"
      ? { preset: parseFields(nameSchema(), convention, "convention") }
      : parseFields(fieldsSchema(), convention, "convention");
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const full: FullConvention = {
    ...DEFAULT_CONVENTION,
    ...(preset && NAMED_CONVENTIONS[preset]),
    ...Object.fromEntries(given),
  };
  const conflict = conflictIn(full);
  if (conflict) throw new RangeError(`convention.${conflict}`);
  return full;
}

/** The fields that differ from the default: the shortest declaration without a name. */
export function declaredFields(convention: FullConvention): Partial<FullConvention> {
  return Object.fromEntries(
    Object.entries(convention).filter(
      ([field, value]) => value !== DEFAULT_CONVENTION[field as keyof FullConvention],
    ),
  );
}

/** The libraries that follow a convention. */
export function conventionNames(convention: FullConvention): string[] {
  const fields = JSON.stringify(declaredFields(convention));
  return knownNames().filter(
    (name) => JSON.stringify(declaredFields(resolveConvention(name))) === fields,
  );
}

/** What a port of this scale divides the plain sum by. */
export function scaleDivisor(scale: FullConvention["scale"], shape: Shape): number {
  const cells = cellCount(shape);
  return { none: 1, "1/N": Math.sqrt(cells), "1/N^2": cells }[scale];
}

/** A kind of input: a Hermitian spectrum, whose field is real, or an array that is real itself. */
export type Symmetry = "hermitian" | "real";

/** The only kind of input that a port can be given, if it cannot take just any. */
export function inputSymmetry({ input, output }: FullConvention): Symmetry | undefined {
  if (input === "real") return "real";
  return input === "half" || output === "real" ? "hermitian" : undefined;
}
