/**
 * The lines of a 6.5 m launch, from which her model and her buoyancy are both made. All is in m:
 * x runs forward, y up from the waterline that she is drawn to, and z to starboard.
 */
import { BoxGeometry, type BufferGeometry, MathUtils, Vector3 } from "three/webgpu";
import { bothSides, joined, loft, spaced } from "./shapes.js";

const { lerp, smoothstep } = MathUtils;

/** Half the width of the keel and the stem. */
const SIDING = 0.035;

/** The wheelhouse's ends, half its width, and its eaves. */
export const HOUSE = { aft: 0.1, fore: 1.55, side: 0.68, top: 1.92 };

/**
 * A point of the starboard skin.
 *
 * @param along From 0 at the transom to 1 at the stem.
 * @param up From 0 at the keel to 1 at the sheer.
 */
export function skin(along: number, up: number): Vector3 {
  const aft = Math.max(0, 1 - along / 0.42);
  const fore = Math.max(0, (along - 0.42) / 0.58);
  const halfBeam = 1.15 * (1 - 0.17 * aft ** 2 - fore ** 2.8);
  const keel = -0.46 + 0.24 * aft ** 2 + 0.05 * fore ** 3;
  const sheer = 0.64 + 0.95 * (along - 0.25) ** 2;
  const height = up ** 1.8;
  // A round bilge aft becomes a flared V toward the bow.
  const round = (1 - (1 - height) ** 5) ** 0.75 * (0.9 + 0.1 * height);
  const flared = 0.68 * height ** 0.65 + 0.32 * height ** 3;
  const width = lerp(round, flared, smoothstep(along, 0.35, 1));
  const transom = -2.95 - 0.15 * height;
  const stem = 2.3 + 0.55 * (1 - (1 - up) ** 3) + 0.55 * height;
  return new Vector3(
    lerp(transom, stem, along),
    lerp(keel, sheer, height),
    SIDING + halfBeam * width,
  );
}

export const onCentreline = (point: Vector3) => point.clone().setZ(0);

/** The skin, closed by the transom and by a lid at the sheer. */
export function closedHull(stations: number, strakes: number): BufferGeometry {
  const sections = spaced(0, 1, stations).map((along) => {
    const side = spaced(0, 1, strakes).map((up) => skin(along, up));
    return [onCentreline(side[0]), ...side, onCentreline(side[strakes])];
  });
  const [transom, stem] = [sections[0], sections[stations]].map((end) => end.map(onCentreline));
  return bothSides(loft([transom, ...sections, stem]));
}

/** The fin under her stern that keeps her on her course. */
export const skeg = () => new BoxGeometry(2, 0.45, 0.05).translate(-1.95, -0.5, 0);

/** All that keeps water out. The wheelhouse is what rights her from upside down, as a lifeboat's does. */
export function buoyantShape(): BufferGeometry {
  const { aft, fore, side, top } = HOUSE;
  const deck = 0.8;
  const house = new BoxGeometry(fore - aft, top - deck, 2 * side);
  house.translate((aft + fore) / 2, (top + deck) / 2, 0);
  return joined([closedHull(9, 4), skeg(), house]);
}
