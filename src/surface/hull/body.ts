/** A rigid body's state, as callers give it and as a batch holds it. */
import { shown } from "../../config/quantity.js";
import { checkVector } from "../queries.js";

/** A body's place and motion in the world frame. */
export interface Body {
  /** Of the origin of the body's frame, in m. */
  readonly position: ArrayLike<number>;
  /** [x, y, z, w]. Default no rotation. */
  readonly quaternion?: ArrayLike<number>;
  /** Of that origin, in m/s. Default 0. */
  readonly velocity?: ArrayLike<number>;
  /** In rad/s. Default 0. */
  readonly angularVelocity?: ArrayLike<number>;
}

/** The numbers that a batch takes for each body, and gives. */
export const BODY = 13;
export const ANSWER = 7;
export const [QUATERNION, VELOCITY, SPIN] = [3, 7, 10];

/** One body as a batch holds it. It throws if a number is missing or bad. */
export function bodyNumbers(body: Body): Float64Array {
  const still = [0, 0, 0];
  const numbers = [
    ...checkVector("position", body?.position),
    ...checkVector("quaternion", body.quaternion ?? [0, 0, 0, 1], 4),
    ...checkVector("velocity", body.velocity ?? still),
    ...checkVector("angularVelocity", body.angularVelocity ?? still),
  ];
  checkQuaternions(numbers);
  return Float64Array.from(numbers);
}

/** Refuses a bad batch before anything is written. */
export function checkBodies(bodies: ArrayLike<number>, into: ArrayLike<number>): void {
  if (bodies?.length % BODY !== 0) {
    throw new RangeError(
      `bodies must hold ${BODY} numbers for each, got ${bodies?.length ?? shown(bodies)}`,
    );
  }
  const needed = (ANSWER * bodies.length) / BODY;
  if (!(into?.length >= needed)) {
    throw new RangeError(
      `into must have room for ${needed} numbers, got ${into?.length ?? shown(into)}`,
    );
  }
  for (let at = 0; at < bodies.length; at++) {
    if (!Number.isFinite(bodies[at])) {
      throw new RangeError(`bodies[${at}] must be a finite number, got ${shown(bodies[at])}`);
    }
  }
  checkQuaternions(bodies);
}

function checkQuaternions(bodies: ArrayLike<number>): void {
  for (let at = QUATERNION; at < bodies.length; at += BODY) {
    const square =
      bodies[at] ** 2 + bodies[at + 1] ** 2 + bodies[at + 2] ** 2 + bodies[at + 3] ** 2;
    if (!(square > 1e-200 && square < 1e200)) {
      throw new RangeError(
        `the quaternion of body ${(at - QUATERNION) / BODY} must not be zero, nor of a length outside 1e-100 to 1e100`,
      );
    }
  }
}
