/** All that a link restores, and its form in the address: deflated JSON, in Base64. */
import type { OceanConfigInput } from "spectral-ocean";
import type { OceanMesh, OceanSky, SkyOptions } from "spectral-ocean/three";
import type { Berth } from "./boat-physics.js";
import { CannotRun } from "./page.js";

type Point = readonly [number, number, number];

/** Where the camera is and what it turns about, in m. */
export interface Pose {
  readonly position: Point;
  readonly target: Point;
}

export const POSES = {
  sea: { position: [29, 5, 8], target: [15, 1.5, 1] },
  island: { position: [190, 65, 90], target: [20, 0, 0] },
} satisfies Record<string, Pose>;

/** Where the boat is launched. The view of the sea turns about her. */
export const BERTHS = {
  sea: [15, 1, 2.7],
  island: [150, 48, 2.6],
} satisfies Record<string, Berth>;

type Sky = OceanSky["options"];

/** How the sea is looked at. None of it is part of the configuration. */
export interface Look extends Sky {
  view: OceanMesh["view"];
  showFoam: boolean;
  showDetail: boolean;
  showSpray: boolean;
  showBuoys: boolean;
  showBoat: boolean;
  followBoat: boolean;
  showOverlay: boolean;
  paused: boolean;
}

export function skyOf(look: Look): SkyOptions {
  const { elevationDeg, directionDeg, cloudCover, cloudThickness, haze, shadows } = look;
  return { elevationDeg, directionDeg, cloudCover, cloudThickness, haze, shadows };
}

export interface State {
  readonly version: 1;
  readonly config: OceanConfigInput;
  /** The sea's clock in s. */
  readonly time: number;
  readonly look: Look;
  readonly camera: Pose;
  /** Where the boat is. Without it, she is at her berth. */
  readonly boat?: Berth;
}

/** What the starting sea and a record's sea are given: foam, and three seconds for a change. */
export const LIVE: OceanConfigInput = { foam: {}, transition: { duration: 3 } };

export const START_NAMES = { preset: "breeze", quality: "medium" };

/** What a list of names shows while none of them fits. */
export const NO_NAME = "…";

const START: State = {
  version: 1,
  config: { ...LIVE, ...START_NAMES },
  time: 0,
  look: {
    view: "final",
    showFoam: true,
    showDetail: true,
    showSpray: true,
    showBuoys: true,
    showBoat: true,
    followBoat: true,
    showOverlay: false,
    paused: false,
    elevationDeg: 25,
    directionDeg: 115,
    cloudCover: 0.35,
    cloudThickness: 0.4,
    haze: 0.04,
    shadows: { enabled: true, speed: [8, 3], variability: 0.2, size: 300 },
  },
  camera: POSES.sea,
};

/** For the fields that a link lacks. One without the boat or cloud shadows keeps its camera and its light. */
const LINK_DEFAULTS: Look = {
  ...START.look,
  followBoat: false,
  shadows: { ...START.look.shadows, enabled: false },
};

const through = (bytes: BlobPart, stream: GenericTransformStream) =>
  new Response(new Blob([bytes]).stream().pipeThrough(stream));

/** The part of a link after its `#`. */
export async function encodeState(state: State): Promise<string> {
  const bytes = await through(JSON.stringify(state), new CompressionStream("deflate")).bytes();
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

const damaged = (cause?: unknown) =>
  new CannotRun(
    "This link is cut off or damaged.",
    "Remove the part of the address from # on, for the starting sea.",
    { cause },
  );

const isPoint = (point: unknown) =>
  Array.isArray(point) && point.length === 3 && point.every(Number.isFinite);

/** The state that a link holds, over the starting one. */
export async function decodeState(hash: string): Promise<State> {
  if (hash === "") return structuredClone(START);
  let saved: Partial<State>;
  try {
    const bytes = Uint8Array.from(atob(decodeURIComponent(hash)), (byte) => byte.charCodeAt(0));
    saved = await through(bytes, new DecompressionStream("deflate")).json();
  } catch (cause) {
    throw damaged(cause);
  }
  if (typeof saved?.version !== "number") throw damaged();
  if (saved.version !== 1) {
    throw new CannotRun("This link was made by a newer viewer.", "Open it in that one.");
  }
  const state = { ...START, ...saved, look: { ...LINK_DEFAULTS, ...saved.look } };
  const { camera, boat = BERTHS.sea } = state;
  if (![camera?.position, camera?.target, boat].every(isPoint)) throw damaged();
  return state;
}
