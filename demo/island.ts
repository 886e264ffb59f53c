/** The island in the scene: its ground, and the chart while that is shown. */
import type { Ground } from "spectral-ocean";
import type { OceanMesh, OceanSky } from "spectral-ocean/three";
import { Group } from "three/webgpu";
import { Chart } from "./chart.js";
import { groundMesh } from "./terrain.js";

/** x and z in m of the first buoy, in the shallows. */
export const ISLAND_MOORING = [120, 40] as const;

export class Island extends Group {
  readonly ground: Ground;
  chart: Chart | undefined;
  readonly #sea: OceanMesh;
  readonly #mesh: ReturnType<typeof groundMesh>;

  constructor(sea: OceanMesh, ground: Ground, sky: OceanSky) {
    super();
    this.ground = ground;
    this.#sea = sea;
    this.#mesh = groundMesh(sea);
    sky.shade(this.#mesh.material);
    this.add(this.#mesh);
  }

  /** Call it before each frame. */
  showChart(shown: boolean): void {
    if (shown && !this.chart) {
      this.chart = new Chart(this.#sea.ocean, this.ground);
      this.add(this.chart);
    } else if (!shown) {
      this.chart?.dispose();
      this.chart = undefined;
    }
    this.chart?.update();
  }

  override dispose(): void {
    this.removeFromParent();
    this.showChart(false);
    this.#mesh.geometry.dispose();
    this.#mesh.material.dispose();
    super.dispose();
  }
}
