/** The throttle and the wheel, as the keys and the stick on the screen set them. */
import { MathUtils } from "three/webgpu";
import type { Helm } from "./boat-physics.js";
import { element } from "./page.js";

/** What a key or the stick asks for: to starboard, and ahead, each from −1 to 1. */
type Push = readonly [number, number];

/** By their places on the keyboard, whatever its language. */
const KEYS: Readonly<Record<string, Push | undefined>> = {
  KeyW: [0, 1],
  KeyA: [-1, 0],
  KeyS: [0, -1],
  KeyD: [1, 0],
  ArrowUp: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, -1],
  ArrowRight: [1, 0],
};

/** The shares of the stick's radius at which it begins to answer, and at which it is hard over. */
const TRAVEL = [0.1, 0.7] as const;
/** An outboard steers only while it pushes, so the wheel alone opens the throttle this far. */
const STEERAGE = 0.4;
/** In a turn, less throttle astern than this is ignored: a thumb that pushes sideways also slips down. */
const ASTERN_DEAD_ZONE = -0.25;

const KNOT = 1852 / 3600;

export class HelmInput {
  readonly #held = new Map<string, Push>();
  /** The pointer that holds the stick. */
  #pointer: { readonly id: number; readonly push: Push } | undefined;
  /** Whether the focus was last moved by a click or a tap, and not by Tab. */
  #focusByPointer = false;
  readonly #box = element("helm");
  readonly #stick = element("stick");

  constructor() {
    // The controls stop their key events from bubbling, so these are caught on the way down.
    addEventListener("keydown", (event) => this.#press(event), true);
    addEventListener("keyup", ({ code }) => this.#held.delete(code), true);
    addEventListener("blur", () => this.#letGo());
    document.addEventListener("visibilitychange", () => this.#letGo());
    addEventListener("pointerdown", () => {
      this.#focusByPointer = true;
    });
    this.#watchStick();
  }

  get helm(): Helm {
    const pushes = [...this.#held.values(), this.#pointer?.push ?? [0, 0]];
    const [steer, ahead] = [0, 1].map((axis) => {
      const sum = pushes.reduce((total, push) => total + push[axis], 0);
      return MathUtils.clamp(sum, -1, 1);
    });
    const isTurning = steer !== 0 && ahead > ASTERN_DEAD_ZONE;
    return { steer, throttle: isTurning ? Math.max(ahead, STEERAGE * Math.abs(steer)) : ahead };
  }

  /** @param speed The boat's, in m/s. With none, the stick is hidden and the keys do nothing. */
  show(speed: number | undefined, isPaused: boolean): void {
    this.#box.hidden = speed === undefined;
    if (speed === undefined) this.#letGo();
    const { steer, throttle } = this.helm;
    element("knob").style.translate = `${70 * steer}% ${-70 * throttle}%`;
    element("speed").textContent = isPaused ? "paused" : `${((speed ?? 0) / KNOT).toFixed(1)} kn`;
  }

  #letGo(): void {
    this.#held.clear();
    this.#pointer = undefined;
  }

  #press(event: KeyboardEvent): void {
    // macOS reports no key's release while Command is down.
    if (event.metaKey) this.#held.clear();
    if (event.key === "Tab") this.#focusByPointer = false;
    const push = KEYS[event.code];
    const isShortcut = event.metaKey || event.ctrlKey || event.altKey;
    if (!push || isShortcut || this.#box.hidden || this.#takesKeys(event.target)) return;
    event.preventDefault();
    if (event.target instanceof HTMLSelectElement) event.target.blur();
    this.#held.set(event.code, push);
  }

  /** A list that was clicked keeps the focus after it closes, and there S would choose "storm". */
  #takesKeys(target: EventTarget | null): boolean {
    if (target instanceof HTMLSelectElement) return !this.#focusByPointer;
    return target instanceof HTMLInputElement && ["text", "number"].includes(target.type);
  }

  #watchStick(): void {
    const stick = this.#stick;
    const hold = ({ pointerId, clientX, clientY }: PointerEvent) => {
      const { x, y, width } = stick.getBoundingClientRect();
      const deflection = (offset: number) => {
        const share = MathUtils.inverseLerp(...TRAVEL, Math.abs(offset) / (width / 2));
        return Math.sign(offset) * MathUtils.clamp(share, 0, 1);
      };
      const push = [
        deflection(clientX - x - width / 2),
        deflection(y + width / 2 - clientY),
      ] as const;
      this.#pointer = { id: pointerId, push };
    };
    stick.addEventListener("pointerdown", (event) => {
      if (this.#pointer) return;
      stick.setPointerCapture(event.pointerId);
      hold(event);
    });
    stick.addEventListener("pointermove", (event) => {
      if (event.pointerId === this.#pointer?.id) hold(event);
    });
    stick.addEventListener("lostpointercapture", ({ pointerId }) => {
      if (pointerId === this.#pointer?.id) this.#pointer = undefined;
    });
    // A long press would open a menu.
    stick.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}
