/**
 * A number's box, with a slider that spans limits as wide as the library's. A value v lies at
 *
 *     v / (|v| + s)
 *
 * between those of the limits, so half of the travel from 0 goes to values under the usual size s.
 */
import type GUI from "lil-gui";
import { NumberController } from "lil-gui";
import { MathUtils } from "three/webgpu";

export interface Span {
  readonly min: number;
  readonly max: number;
  readonly exclusiveMin: boolean;
  readonly integer: boolean;
  /** The size of a usual value, above 0. */
  readonly usual: number;
}

/** Limits within this many usual sizes of each other get an even scale. */
const EVEN = 5;

/** Where a value lies along a slider, from 0 to 1, and the round value that lies at a place. */
export function taper({ min, max, exclusiveMin, integer, usual }: Span) {
  const isEven = max - min <= EVEN * usual;
  const squeeze = (value: number) => (isEven ? value : value / (Math.abs(value) + usual));
  const stretch = (at: number) => (isEven ? at : (usual * at) / (1 - Math.abs(at)));
  const [low, high] = [min, max].map(squeeze);
  return {
    placeOf: (value: number) =>
      MathUtils.clamp(MathUtils.inverseLerp(low, high, squeeze(value)), 0, 1),
    valueAt(place: number): number {
      if (place >= 1) return max;
      if (place <= 0 && !exclusiveMin) return min;
      const exact = stretch(MathUtils.lerp(low, high, Math.max(place, 0.001)));
      const round = integer ? Math.round(exact) : Number(exact.toPrecision(isEven ? 3 : 2));
      return MathUtils.clamp(round, min, max);
    },
  };
}

/** A typed value is passed on as it is, so that the library can say what is wrong with it. */
export class Slider extends NumberController {
  readonly #fill = Object.assign(document.createElement("div"), { className: "lil-fill" });
  readonly #taper: ReturnType<typeof taper>;

  /** @param holder Its value is "" while the number is unset, as it is once the box is emptied. */
  constructor(folder: GUI, holder: { value: unknown }, span: Span) {
    super(folder, holder, "value", undefined, undefined, undefined);
    this.#taper = taper(span);
    // An arrow key moves it by ten steps.
    this.step(span.integer ? 1 : 10 ** Math.round(Math.log10(span.usual) - 2), span.integer);
    this.$input.placeholder = "unset";
    this.$input.addEventListener("input", () => this.$input.value === "" && this.setValue(""));
    this.#addTrack();
    this.updateDisplay();
  }

  override updateDisplay(): this {
    // The base class calls this before the fields are there.
    if (#taper in this) {
      const value = this.getValue();
      this.#fill.style.width = `${value === "" ? 0 : 100 * this.#taper.placeOf(value)}%`;
    }
    return super.updateDisplay();
  }

  #addTrack(): void {
    const track = Object.assign(document.createElement("div"), { className: "lil-slider" });
    track.append(this.#fill);
    this.$widget.prepend(track);
    this.domElement.classList.add("lil-has-slider");
    let before: unknown;
    const drag = ({ pointerId, clientX }: PointerEvent) => {
      if (!track.hasPointerCapture(pointerId)) return;
      const { x, width } = track.getBoundingClientRect();
      this.setValue(this.#taper.valueAt((clientX - x) / width));
    };
    track.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      before = this.getValue();
      track.setPointerCapture(event.pointerId);
      drag(event);
    });
    track.addEventListener("pointermove", drag);
    // The finger went on to scroll the controls.
    track.addEventListener("pointercancel", () => this.setValue(before));
    track.addEventListener("lostpointercapture", () => this._callOnFinishChange());
  }
}
