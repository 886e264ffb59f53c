/**
 * The launch as a rigid body: her weight, the water's force from `hull.forces`, her outboard's thrust
 * and the ground's push, integrated by the semi-implicit Euler method at a fixed step.
 */
import { createHull, type Ocean } from "spectral-ocean";
import { MathUtils, Object3D, Quaternion, Vector3 } from "three/webgpu";
import { buoyantShape, skin } from "./boat-lines.js";
import { bedAt } from "./terrain.js";

/** Each from −1 to 1: full astern to full ahead, and hard to port to hard to starboard. */
export interface Helm {
  readonly throttle: number;
  readonly steer: number;
}

/** x and z in m, and where the bow points, in rad from +x toward +z. */
export type Berth = readonly [x: number, z: number, heading: number];

/** Her mass in kg, and its centre in the frame of her lines. With these she floats level at y = 0. */
export const MASS = 2420;
export const CENTRE = new Vector3(-0.565, -0.08, 0);
/** In kg·m² for roll, yaw and pitch, from radii of gyration that allow for the water that she swings. */
const INERTIA = new Vector3(1 ** 2, 1.9 ** 2, 2 ** 2).multiplyScalar(MASS);

/** In s. She heaves about once a second. */
const STEP = 1 / 60;
/** In s. If the sea's time moves further at once, she is put afloat again and not stepped through it. */
export const LONGEST_ADVANCE = 0.5;
/** Of her speed in m/s plus her spin in rad/s. Past it the integration has diverged, and she starts afresh. */
const DIVERGED_SPEED = 150;
/** In m above or below where she would rest. Past it, as when the level jumps, she starts afresh. */
const FARTHEST_FROM_REST = 12;
/** In s. After so long on her side or upside down, as on a beach, she is set upright. */
const LONGEST_CAPSIZE = 6;

/** The outboard's thrust in N, the share of it that she has astern, and its swing each way in rad. */
const THRUST = 5000;
const ASTERN = 0.5;
export const SWING = 0.35;
/** The time in s in which the engine and the wheel answer. */
const HELM_TIME = 0.4;
const PROPELLER = new Vector3(-3.3, -0.3, 0).sub(CENTRE);
/** The propeller gives its full thrust once she displaces this many m³. */
const IMMERSED_VOLUME = 0.5;

/** The points of her bottom and her sheer that can touch the ground. */
const CONTACTS = [0, 0.45, 0.9]
  .flatMap((along) => [0, 0.4, 1].map((up) => skin(along, up)))
  .flatMap((point) => [point, point.clone().setZ(-point.z)])
  .map((point) => point.sub(CENTRE));
/** For each contact: N/m, N·s/m, and the depth in m past which the ground pushes no harder. */
const GROUND = { stiffness: 60_000, damping: 2500, deepest: 0.4 };
/** The coefficient of friction on wet sand, and the speed in m/s under which it fades to nothing. */
const SAND = { friction: 0.35, creep: 0.3 };
/** Going astern, her crew haul her off a beach with this share of the load that it bears. */
const HAUL = 0.4;

const UP = Object3D.DEFAULT_UP;

/** The y in m of her centre when she rests on the water, or on the ground where that is higher. */
const restingHeight = (ocean: Ocean, x: number, z: number) =>
  CENTRE.y + Math.max(ocean.sampleHeight(x, z), bedAt(ocean.ground, x, z) - skin(0.5, 0).y);

export class BoatPhysics {
  /** About her centre of mass. The damping stands for all the waves that a hull of her size makes. */
  readonly hull = createHull({
    positions: buoyantShape().translate(-CENTRE.x, -CENTRE.y, 0).attributes.position.array,
    drag: 0.8,
    damping: 0.9,
  });
  /** Of her centre of mass, at the moment that `advance` has reached, which lies between two steps. */
  readonly position = new Vector3();
  readonly quaternion = new Quaternion();
  readonly velocity = new Vector3();
  readonly angularVelocity = new Vector3();
  /** The engine and the wheel, which lag behind what is asked of them. */
  readonly helm = { throttle: 0, steer: 0 };
  readonly #now = { position: new Vector3(), quaternion: new Quaternion() };
  readonly #before = { position: new Vector3(), quaternion: new Quaternion() };
  /** How far in s the last step lies ahead of the moment that `advance` has reached. */
  #lead = 0;
  /** How long in s she has lain over. */
  #capsized = 0;
  readonly #force = new Vector3();
  readonly #torque = new Vector3();

  get berth(): Berth {
    const { x, z } = new Vector3(1, 0, 0).applyQuaternion(this.quaternion);
    return [this.position.x, this.position.z, Math.atan2(z, x)];
  }

  /** Puts her at rest on the water, or on the ground where that is higher, with her engine stopped. */
  launch(ocean: Ocean, [x, z, heading]: Berth = this.berth, heel = 0): void {
    this.position.set(x, restingHeight(ocean, x, z), z);
    this.quaternion.setFromAxisAngle(UP, -heading);
    this.quaternion.multiply(new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), heel));
    for (const { position, quaternion } of [this.#now, this.#before]) {
      position.copy(this.position);
      quaternion.copy(this.quaternion);
    }
    this.velocity.set(0, 0, 0);
    this.angularVelocity.set(0, 0, 0);
    Object.assign(this.helm, { throttle: 0, steer: 0 });
    this.#lead = 0;
    this.#capsized = 0;
  }

  /** Runs for `dt` s of the sea's time, in the sea as it stands. */
  advance(ocean: Ocean, dt: number, helm: Helm): void {
    if (dt > LONGEST_ADVANCE || !this.#run(ocean, dt, helm) || this.#isLost(ocean))
      this.launch(ocean);
    const [now, before, back] = [this.#now, this.#before, this.#lead / STEP];
    this.position.lerpVectors(now.position, before.position, back);
    this.quaternion.slerpQuaternions(now.quaternion, before.quaternion, back);
  }

  /** The cosine of her mast's angle from the vertical. */
  get #upright(): number {
    return UP.clone().applyQuaternion(this.#now.quaternion).y;
  }

  #isLost(ocean: Ocean): boolean {
    const { x, y, z } = this.#now.position;
    return (
      this.#capsized > LONGEST_CAPSIZE ||
      Math.abs(y - restingHeight(ocean, x, z)) > FARTHEST_FROM_REST
    );
  }

  /** @returns False if the integration diverged. */
  #run(ocean: Ocean, dt: number, { throttle, steer }: Helm): boolean {
    const { gravity } = ocean.getConfig();
    for (this.#lead -= dt; this.#lead < 0; this.#lead += STEP) {
      this.helm.throttle = MathUtils.damp(this.helm.throttle, throttle, 1 / HELM_TIME, STEP);
      this.helm.steer = MathUtils.damp(this.helm.steer, steer, 1 / HELM_TIME, STEP);
      this.#addThrust(this.#float(ocean, gravity));
      if (ocean.ground) this.#addGround(ocean);
      this.#integrate();
      this.#capsized = this.#upright < 0.3 ? this.#capsized + STEP : 0;
      if (!(this.velocity.length() + this.angularVelocity.length() < DIVERGED_SPEED)) return false;
    }
    return true;
  }

  /** Starts the sums with the water's force and her weight. Gives the m³ that she displaces. */
  #float(ocean: Ocean, gravity: number): number {
    const { force, torque, submergedVolume } = this.hull.forces(ocean, {
      position: this.#now.position.toArray(),
      quaternion: this.#now.quaternion.toArray(),
      velocity: this.velocity.toArray(),
      angularVelocity: this.angularVelocity.toArray(),
    });
    this.#force.fromArray(force).addScaledVector(UP, -MASS * gravity);
    this.#torque.fromArray(torque);
    return submergedVolume;
  }

  /** The outboard pushes her stern to port to turn her to starboard. It is dry when she is on her side. */
  #addThrust(displaced: number): void {
    const { quaternion } = this.#now;
    const { throttle, steer } = this.helm;
    const immersion =
      Math.min(1, displaced / IMMERSED_VOLUME) * MathUtils.smoothstep(this.#upright, 0.2, 0.6);
    const thrust = new Vector3(THRUST * immersion * throttle * (throttle < 0 ? ASTERN : 1), 0, 0);
    thrust.applyAxisAngle(UP, SWING * steer).applyQuaternion(quaternion);
    this.#push(thrust, PROPELLER.clone().applyQuaternion(quaternion));
  }

  #addGround({ ground }: Ocean): void {
    const { position, quaternion } = this.#now;
    const haul = new Vector3(HAUL * Math.min(0, this.helm.throttle), 0, 0).applyQuaternion(
      quaternion,
    );
    for (const contact of CONTACTS) {
      const arm = contact.clone().applyQuaternion(quaternion);
      const { x, y, z } = arm.clone().add(position);
      const bed = bedAt(ground, x, z);
      if (y >= bed) continue;
      const normal = new Vector3(bed - bedAt(ground, x + 1, z), 1, bed - bedAt(ground, x, z + 1));
      const sliding = this.angularVelocity.clone().cross(arm).add(this.velocity);
      const rising = sliding.dot(normal.normalize());
      const spring = GROUND.stiffness * Math.min(bed - y, GROUND.deepest);
      const load = Math.max(0, spring - GROUND.damping * rising);
      sliding.addScaledVector(normal, -rising);
      const friction = -SAND.friction / Math.max(sliding.length(), SAND.creep);
      const perLoad = normal.addScaledVector(sliding, friction).add(haul);
      this.#push(perLoad.multiplyScalar(load), arm);
    }
  }

  /** Adds a force in N that acts at `arm`, in m from her centre. It overwrites `arm`. */
  #push(force: Vector3, arm: Vector3): void {
    this.#force.add(force);
    this.#torque.add(arm.cross(force));
  }

  #integrate(): void {
    const { position, quaternion } = this.#now;
    this.#before.position.copy(position);
    this.#before.quaternion.copy(quaternion);
    position.addScaledVector(this.velocity.addScaledVector(this.#force, STEP / MASS), STEP);

    // Euler's equations, in her own frame: I dω/dt = τ − ω × Iω.
    const toBody = quaternion.clone().invert();
    const spin = this.angularVelocity.applyQuaternion(toBody);
    const gyroscopic = spin.clone().multiply(INERTIA).cross(spin);
    spin.addScaledVector(
      this.#torque.applyQuaternion(toBody).add(gyroscopic).divide(INERTIA),
      STEP,
    );
    const turn = new Quaternion().setFromAxisAngle(spin.clone().normalize(), spin.length() * STEP);
    spin.applyQuaternion(quaternion.multiply(turn).normalize());
  }
}
