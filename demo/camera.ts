/** The camera that turns about a point or the boat, rides the tide and stops at the ground. */
import type { Ocean } from "spectral-ocean";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { MathUtils, Object3D, PerspectiveCamera, Vector3 } from "three/webgpu";
import type { BoatPhysics } from "./boat-physics.js";
import { BERTHS, POSES, type Pose } from "./state.js";
import { bedAt } from "./terrain.js";

/** The least height in m over the ground, which keeps the near plane out of a slope. */
const GROUND_CLEARANCE = 0.7;

/** In degrees: the view's height, and the least width, which a tall screen opens it to. */
const FIELD = { height: 50, leastWidth: 38 };

/** In m: how far above the boat's centre it looks, and the most that it lags behind her heave. */
const CHASE = { above: 1.6, lag: 1.5 };
/** The times in s in which it follows her heave and her turns. */
const [HEAVE_TIME, TURN_TIME] = [0.8, 1.2];
/** How far in m it keeps above the water while it follows her from above. */
const CREST_CLEARANCE = 1.2;

/** The view from below is taken on this line, which leads from the island's buoy out to sea. */
const DIVE = { fromX: 135, toX: 280, z: 35 };

/** A pose under the troughs and over the bed, as near the shore as there is room for one. */
export function poseBelow({ ground, level, report }: Ocean): Pose {
  // Three quarters of Hs is three RMS heights, which one trough in a hundred reaches.
  const y = level - Math.max(1.6, 0.75 * report.hs.represented + GROUND_CLEARANCE);
  let x = DIVE.fromX;
  while (x < DIVE.toX && bedAt(ground, x, DIVE.z) > y - 2 * GROUND_CLEARANCE) x++;
  return { position: [x, y, DIVE.z], target: [x - 15, y - 0.6, DIVE.z + 5] };
}

/** The starting view of the boat, turned to her heading in rad. Following her then carries it to her. */
export function poseAstern(heading: number): Pose {
  const { position, target } = POSES.sea;
  const offset = new Vector3(...position).sub(new Vector3(...target));
  offset.applyAxisAngle(Object3D.DEFAULT_UP, BERTHS.sea[2] - heading);
  return { position: offset.add(new Vector3(...target)).toArray(), target };
}

export class OrbitCamera extends PerspectiveCamera {
  readonly #orbit: OrbitControls;
  /** Whether it holds the view from below, as it does until it is moved. */
  #diving = false;
  /** The boat's last heading, and how much of her turning it has still to follow, in rad. */
  #chase: { heading: number; turn: number } | undefined;
  /** How far in m a crest has lifted it from its pose. */
  #lift = 0;

  constructor(canvas: HTMLElement) {
    super(FIELD.height, 1, 0.2, 20_000);
    this.#orbit = new OrbitControls(this, canvas);
    Object.assign(this.#orbit, { screenSpacePanning: false, minDistance: 2, maxDistance: 3000 });
    this.#orbit.addEventListener("start", () => {
      this.#diving = false;
    });
  }

  /** To the nanometre, so that the orbit's rounding does not pass for a move. */
  get pose(): Pose {
    const round = (metres: number) => Number(metres.toFixed(9));
    const point = ({ x, y, z }: Vector3, lift = 0) =>
      [round(x), round(y - lift), round(z)] as const;
    return { position: point(this.position, this.#lift), target: point(this.#orbit.target) };
  }

  moveTo({ position, target }: Pose): void {
    this.#diving = false;
    this.#chase = undefined;
    this.#lift = 0;
    this.position.fromArray(position);
    this.#orbit.target.fromArray(target);
  }

  /** Takes the view from below, and keeps it while the level and the waves change. */
  dive(): void {
    this.#diving = true;
  }

  /** Lifts it, and the point that it turns about, by a height in m. */
  rise(height: number): void {
    this.position.y += height;
    this.#orbit.target.y += height;
  }

  /** @param aspect The picture's width over its height. */
  fit(aspect: number): void {
    const halfWidth = Math.tan(MathUtils.degToRad(FIELD.leastWidth / 2));
    this.fov = Math.max(FIELD.height, 2 * MathUtils.radToDeg(Math.atan(halfWidth / aspect)));
    this.aspect = aspect;
    this.updateProjectionMatrix();
  }

  /**
   * Call it before each frame.
   *
   * @param boat What it follows, if anything.
   * @param dt The frame's length in s of the sea's time.
   */
  settle(ocean: Ocean, boat: BoatPhysics | undefined, dt: number): void {
    this.position.y -= this.#lift;
    this.#orbit.enablePan = !boat;
    if (boat) this.#follow(boat, dt);
    else this.#chase = undefined;
    if (this.#diving) {
      this.moveTo(poseBelow(ocean));
      this.dive();
    }
    this.#orbit.update();
    const { position } = this;
    position.y = Math.max(
      position.y,
      bedAt(ocean.ground, position.x, position.z) + GROUND_CLEARANCE,
    );
    this.#lift = boat ? this.#overCrests(ocean) : 0;
    position.y += this.#lift;
    this.lookAt(this.#orbit.target);
  }

  /** It keeps its side of her while she is under power. While she drifts, it keeps its bearing. */
  #follow({ position, berth: [, , heading], helm }: BoatPhysics, dt: number): void {
    const { target } = this.#orbit;
    const offset = this.position.clone().sub(target);
    const aim = position.y + CHASE.above;
    if (!this.#chase) {
      this.#chase = { heading, turn: 0 };
      target.y = aim;
    }
    const turned = heading - this.#chase.heading;
    const remaining =
      this.#chase.turn + Math.atan2(Math.sin(turned), Math.cos(turned)) * Math.abs(helm.throttle);
    this.#chase = { heading, turn: MathUtils.damp(remaining, 0, 1 / TURN_TIME, dt) };
    const y = MathUtils.damp(target.y, aim, 1 / HEAVE_TIME, dt);
    target.copy(position).setY(MathUtils.clamp(y, aim - CHASE.lag, aim + CHASE.lag));
    this.position.copy(target).add(offset.applyAxisAngle(this.up, this.#chase.turn - remaining));
  }

  /** The lift in m that keeps it out of the waves, and able to see over those half-way to its target. */
  #overCrests(ocean: Ocean): number {
    const { target } = this.#orbit;
    // A camera that is turned down past its target is meant to go under.
    const share = MathUtils.smoothstep(this.position.y - target.y, -1, 0);
    const lifts = [1, 0.5].map((along) => {
      const { x, y, z } = new Vector3().lerpVectors(target, this.position, along);
      return (ocean.sampleHeight(x, z) - y) / along + CREST_CLEARANCE;
    });
    return share * Math.max(0, ...lifts);
  }
}
