import type { Spreading } from "../wave-system.js";

/**
 * Sends part of a sea the opposite way: (D(θ) + b D(θ + π)) / (1 + b).
 *
 * @param ratio b, the energy sent back over the energy sent on. 1 makes standing waves.
 */
export function withBackscatter(spreading: Spreading, ratio: number): Spreading {
  return (omega) => {
    const forward = spreading(omega);
    return (angle) => {
      const opposite = angle > 0 ? angle - Math.PI : angle + Math.PI;
      return (forward(angle) + ratio * forward(opposite)) / (1 + ratio);
    };
  };
}
