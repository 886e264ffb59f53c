/** Controls for the library's live parameters. They follow the values, and keep the focus. */
import type GUI from "lil-gui";
import { BooleanController, ColorController, type Controller, OptionController } from "lil-gui";
import type { LiveParameter } from "spectral-ocean";
import { Color, MathUtils, SRGBColorSpace } from "three/webgpu";
import { Slider, type Span } from "./slider.js";

export interface Control<Patch> {
  readonly parameter: LiveParameter<Patch>;
  /** Without its unit. */
  readonly label: string;
  /** The name of an inner folder, which is closed at first. */
  readonly group?: string;
}

type Numeric = Extract<LiveParameter<unknown>, { kind: "number" }>;

/** A direction has no limits, so its slider makes one turn. */
const TURN: Span = { min: 0, max: 360, exclusiveMin: false, integer: false, usual: 100 };

const isDirection = ({ min, unit }: Numeric) => min === -Infinity && unit === "degrees";

export function spanOf(parameter: Numeric): Span {
  if (isDirection(parameter)) return TURN;
  return { ...parameter, usual: Math.abs(parameter.default ?? parameter.value ?? 0) || 1 };
}

function nameOf({ parameter, label }: Control<unknown>): string {
  const unit = parameter.kind === "number" && parameter.unit;
  return unit ? `${label} (${unit === "degrees" ? "°" : unit})` : label;
}

/** What its control holds. */
function shownValue(parameter: LiveParameter<unknown>): unknown {
  const { kind, value } = parameter;
  if (value === undefined) return kind === "boolean" ? false : "";
  if (kind === "number" && isDirection(parameter))
    return Number(MathUtils.euclideanModulo(value, 360).toFixed(6));
  if (typeof value !== "object") return value;
  return `#${new Color().setRGB(...value, SRGBColorSpace).getHexString()}`;
}

/** Its edit ends when a colour is chosen, and not only when it loses the focus. */
class ColorPicker extends ColorController {
  constructor(folder: GUI, holder: { value: unknown }) {
    super(folder, holder, "value", 1);
    this.domElement.addEventListener("change", () => this._callOnFinishChange());
  }
}

function controllerFor(folder: GUI, holder: { value: unknown }, parameter: LiveParameter<unknown>) {
  switch (parameter.kind) {
    case "number":
      return new Slider(folder, holder, spanOf(parameter));
    case "boolean":
      return new BooleanController(folder, holder, "value");
    case "color":
      return new ColorPicker(folder, holder);
    case "choice":
      return new OptionController(folder, holder, "value", parameter.choices);
  }
}

/**
 * @param apply Is given the patch of each finished edit. An emptied box gives one that removes its field.
 * @returns What fills the folder, and is to be called again after each change. It makes the controls
 *   afresh only when the list has other ones.
 */
export function parameterControls<Patch>(
  folder: GUI,
  apply: (patch: Patch) => unknown,
): (controls: readonly Control<Patch>[]) => void {
  let latest: readonly Control<Patch>[] = [];
  let controllers: Controller[] = [];
  /** Those that are being typed in or dragged. */
  const editing = new Set<Controller>();
  const groups = new Map<string, GUI>();
  const outline = () => latest.map(({ parameter, label }) => parameter.id + label).join();

  const folderOf = (group?: string) => {
    if (group && !groups.has(group)) groups.set(group, folder.addFolder(group).close());
    return groups.get(group ?? "") ?? folder;
  };
  const add = (control: Control<Patch>, at: number): Controller => {
    const holder = { value: shownValue(control.parameter) };
    const controller: Controller = controllerFor(
      folderOf(control.group),
      holder,
      control.parameter,
    );
    return controller
      .name(nameOf(control))
      .onChange(() => editing.add(controller))
      .onFinishChange((value: unknown) => {
        editing.delete(controller);
        apply(latest[at].parameter.patch((value === "" ? null : value) as never));
      });
  };

  return (controls) => {
    const before = outline();
    latest = controls;
    if (outline() !== before) {
      editing.clear();
      // Taking the focus from a box would finish its edit, for a parameter that may be gone.
      for (const controller of controllers) controller.onFinishChange(() => {}).destroy();
      controllers = controls.map(add);
      for (const group of groups.values()) group.show(group.controllers.length > 0);
    }
    for (const [at, controller] of controllers.entries()) {
      if (editing.has(controller)) continue;
      const { parameter } = controls[at];
      Object.assign(controller.object, { value: shownValue(parameter) });
      if (parameter.kind === "choice") controller.options(parameter.choices);
      controller.updateDisplay();
    }
  };
}
