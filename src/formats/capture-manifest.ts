/** `capture.json`: a sea's configuration, and the files that hold its frames. */
import { z } from "zod";
import { between, finite, flag, must, oneOf, whole } from "../config/quantity.js";
import { MAX_CASCADES, type OceanConfigInput } from "../config/schema.js";
import { mapFields } from "../spectrum/fields.js";

/** The version of the manifest that `simulate` writes. */
export const CAPTURE_VERSION = 1;

const layoutSchema = z.object(
  {
    type: oneOf(["f16", "f32", "f64"]).optional().describe("Of a raw dump's numbers."),
    bigEndian: flag().optional().describe("Of a raw dump's numbers. Little-endian if absent."),
    lanes: whole(1, 64)
      .optional()
      .describe("The numbers in each of a raw dump's cells: 4 for RGBA."),
    rowPitch: whole(1, 2 ** 24)
      .optional()
      .describe("The bytes from one raw row to the next."),
    offset: whole(0, 2 ** 31)
      .optional()
      .describe("The bytes before a raw dump's first row."),
    lane: whole(0, 63).optional().describe("Which of a cell's numbers is the field, from 0."),
    flipRows: flag().optional().describe("The file's first row is the last along z."),
    scale: between(-1e12, 1e12).optional().describe("A factor that gives the field as applied."),
  },
  must("an object"),
);

const fileName = z.string(must("a file's name")).min(1, must("a file's name"));

const sourceSchema = z.preprocess(
  (source) => (typeof source === "string" ? { file: source } : source),
  z.object({ file: fileName, ...layoutSchema.shape }, must("a file's name, or { file, lane, … }")),
);

const frameSchema = z.object(
  {
    cascade: whole(0, MAX_CASCADES - 1).default(0),
    time: finite("seconds"),
    ...mapFields(() => sourceSchema.optional()),
    qx: sourceSchema.optional(),
    qz: sourceSchema.optional(),
  },
  must("an object"),
);

export const manifestSchema = z.object(
  {
    version: z
      .literal(CAPTURE_VERSION, must(`${CAPTURE_VERSION}, the newest that this release reads`))
      .default(CAPTURE_VERSION),
    config: z.record(z.string(), z.unknown(), must("the sea that the frames claim to show")),
    layout: layoutSchema.optional(),
    precision: oneOf(["f16", "f32", "f64"]).optional(),
    frames: z.array(frameSchema, must("a list of frames")),
  },
  must("an object"),
);

/** How a file holds a field. A `.npy` file states its own type, byte order and lanes. */
export type Layout = z.output<typeof layoutSchema>;

/** The fields that a frame may name. The discharges `qx` and `qz` are not audited. */
export type CapturedField = Exclude<keyof z.output<typeof frameSchema>, "cascade" | "time">;

/** One cascade at one time. Each field names a file beside the manifest. */
export type ManifestFrame = {
  /** An index into the configuration's `cascades`. */
  cascade: number;
  /** In s. */
  time: number;
} & { [Name in CapturedField]?: string | (Layout & { file: string }) };

/** What `simulate` writes and `audit` reads. */
export interface CaptureManifest {
  readonly version: typeof CAPTURE_VERSION;
  /** The sea that the frames claim to show. */
  readonly config: OceanConfigInput;
  /** The layout of every file, unless a field states its own. */
  readonly layout?: Layout;
  /** "f16" if the fields passed through it, and were then changed so that they no longer show it. */
  readonly precision?: "f16" | "f32" | "f64";
  readonly frames: readonly ManifestFrame[];
}
