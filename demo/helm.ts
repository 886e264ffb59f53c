/** The throttle and the wheel, as the keys and the stick on the screen set them. */
import { MathUtils } from "three/webgpu";
import type { Helm } from "./boat-physics.js";
import { element } from "./page.js";

/** To starboard, and ahead. */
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
/** A throttle further astern than this is meant, and is no slip of a thumb that pushes sideways. */
const MEANT_ASTERN = -0.25;

const KNOT = 1852 / 3600;

const takesKeys = (target: EventTarget | null) =>
  target instanceof Element && target.matches("select, input:not([type=checkbox])");

export class HelmInput {
  readonly #held = new Map<string, Push>();
  /** The pointer that holds the stick. */
  #grip: { readonly id: number; readonly push: Push } | undefined;
  readonly #box = element("helm");
  readonly #stick = element("stick");

  constructor() {
    // The controls stop their key events from bubbling, so these are caught on the way down.
    addEventListener("keydown", (event) => this.#press(event), true);
    addEventListener("keyup", ({ code }) => this.#held.delete(code), true);
    addEventListener("blur", () => this.#letGo());
    document.addEventListener("visibilitychange", () => this.#letGo());
    this.#watchStick();
    freeKeysAfterChoice();
  }

  get helm(): Helm {
    const pushes = [...this.#held.values(), this.#grip?.push ?? [0, 0]];
    const [steer, ahead] = [0, 1].map((axis) => {
      const sum = pushes.reduce((total, push) => total + push[axis], 0);
      return MathUtils.clamp(sum, -1, 1);
    });
    const isTurning = steer !== 0 && ahead > MEANT_ASTERN;
    return { steer, throttle: isTurning ? Math.max(ahead, STEERAGE * Math.abs(steer)) : ahead };
  }

  /** @param speed The boat's, in m/s. With none, the stick is hidden and the keys do nothing. */
  show(speed: number | undefined): void {
    this.#box.hidden = speed === undefined;
    if (speed === undefined) this.#letGo();
    const { steer, throttle } = this.helm;
    element("knob").style.translate = `${70 * steer}% ${-70 * throttle}%`;
    element("speed").textContent = `${((speed ?? 0) / KNOT).toFixed(1)} kn`;
  }

  #letGo(): void {
    this.#held.clear();
    this.#grip = undefined;
  }

  #press(event: KeyboardEvent): void {
    // macOS reports no key's release while Command is down.
    if (event.metaKey) this.#held.clear();
    const push = KEYS[event.code];
    const isShortcut = event.metaKey || event.ctrlKey || event.altKey;
    if (!push || isShortcut || this.#box.hidden || takesKeys(event.target)) return;
    event.preventDefault();
    this.#held.set(event.code, push);
  }

  #watchStick(): void {
    const stick = this.#stick;
    const hold = ({ pointerId, clientX, clientY }: PointerEvent) => {
      const { x, y, width } = stick.getBoundingClientRect();
      const answer = (offset: number) => {
        const share = MathUtils.inverseLerp(...TRAVEL, Math.abs(offset) / (width / 2));
        return Math.sign(offset) * MathUtils.clamp(share, 0, 1);
      };
      const push = [answer(clientX - x - width / 2), answer(y + width / 2 - clientY)] as const;
      this.#grip = { id: pointerId, push };
    };
    stick.addEventListener("pointerdown", (event) => {
      if (this.#grip) return;
      stick.setPointerCapture(event.pointerId);
      hold(event);
    });
    stick.addEventListener("pointermove", (event) => {
      if (event.pointerId === this.#grip?.id) hold(event);
    });
    stick.addEventListener("lostpointercapture", ({ pointerId }) => {
      if (pointerId === this.#grip?.id) this.#grip = undefined;
    });
    // A long press would open a menu.
    stick.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}

/** A list that was opened by a click gives up the focus, or the next S would choose "storm" in it. */
function freeKeysAfterChoice(): void {
  let clicked: EventTarget | null = null;
  addEventListener("pointerdown", ({ target }) => {
    clicked = target;
  });
  addEventListener("change", ({ target }) => {
    if (target === clicked && target instanceof HTMLSelectElement) target.blur();
    clicked = null;
  });
}
