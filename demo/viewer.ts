/**
 * The scene and its frame loop. It sends "sea" after any change of sea, and before that "load" for
 * a new one, or "preset" for a named one.
 */
import type { OceanConfigInput } from "spectral-ocean";
import {
  createOceanMesh,
  type OceanMesh,
  OceanSky,
  OceanSpray,
  type SkyOptions,
} from "spectral-ocean/three";
import {
  ACESFilmicToneMapping,
  Mesh,
  type NodeMaterial,
  Scene,
  Timer,
  type Vector3,
  WebGPURenderer,
} from "three/webgpu";
import { Boat } from "./boat.js";
import { type Berth, LONGEST_ADVANCE } from "./boat-physics.js";
import { Buoys } from "./buoys.js";
import { OrbitCamera, poseAstern } from "./camera.js";
import type { Graphics } from "./device.js";
import { checkHeight, type HeightCheck } from "./drawn-height.js";
import { GpuClock } from "./gpu-clock.js";
import { HelmInput } from "./helm.js";
import { ISLAND_MOORING, Island } from "./island.js";
import { showLegend, viewLegend } from "./legend.js";
import {
  CannotRun,
  clearWarnings,
  element,
  offerWayBack,
  say,
  sayError,
  showStopped,
  warn,
} from "./page.js";
import { BERTHS, LIVE, type Look, POSES, type State, skyOf } from "./state.js";
import { castShadows } from "./sun-shadow.js";
import { ISLAND_GROUND, island } from "./terrain.js";

/** The longest step in s. After a stall the sea carries on, and keeps its foam. */
const LONGEST_FRAME = 0.1;

/** A configuration with a `ground` is given the island's heights. */
async function makeSea(renderer: WebGPURenderer, config: OceanConfigInput): Promise<OceanMesh> {
  const sea = await createOceanMesh(renderer, config, { onWarning: warn });
  if (sea.ocean.getConfig().ground) await sea.ocean.setGround(island);
  return sea;
}

const homeOf = ({ ocean }: OceanMesh): Berth => (ocean.ground ? BERTHS.island : BERTHS.sea);

export class Viewer extends EventTarget {
  /** Change it freely. The sky follows it after `paintSky`, and the boat after `launchOrHaulOut`. */
  readonly look: Look;
  readonly camera: OrbitCamera;
  readonly boat = new Boat();
  readonly input = new HelmInput();
  /** The length of recent frames in ms. */
  frameTime = 0;
  #sea: OceanMesh;
  #spray: OceanSpray;
  /** The sea's clock in s after the last frame. */
  #time: number;
  #island: Island | undefined;
  /** All that the last picture showed. A paused sea is drawn again only when that changes. */
  #lastFrameKey = "";
  readonly #pixelRatio: number;
  readonly #wakeResolution: 128 | 256;
  readonly #renderer: WebGPURenderer;
  readonly #gpuClock: GpuClock;
  readonly #scene = new Scene();
  readonly #sky: OceanSky;
  /** Software draws no shadows of the boat and the buoys. */
  readonly #moveShadows: ((around: Vector3) => void) | undefined;
  readonly #buoys = new Buoys();
  readonly #timer = new Timer();
  /** Settles when every change that was asked for has. */
  #changes: Promise<unknown> = Promise.resolve();

  private constructor(renderer: WebGPURenderer, graphics: Graphics, sea: OceanMesh, state: State) {
    super();
    const { device, isSoftware } = graphics;
    this.look = state.look;
    this.#renderer = renderer;
    this.#gpuClock = new GpuClock(device);
    // Software draws a quarter of the pixels each way.
    this.#pixelRatio = isSoftware ? 0.25 : Math.min(devicePixelRatio, 2);
    this.#wakeResolution = device && !isSoftware ? 256 : 128;
    this.#sea = sea;
    this.#sky = new OceanSky(skyOf(this.look));
    this.#moveShadows = isSoftware ? undefined : castShadows(renderer, this.#sky);
    this.#scene.add(this.#sky, this.#buoys, this.boat).traverse((part) => {
      if (part instanceof Mesh && part.castShadow) this.#sky.shade(part.material as NodeMaterial);
    });
    this.#spray = this.#addSea(sea);
    this.#scene.environment = this.#sky.texture;
    this.camera = new OrbitCamera(renderer.domElement);
    this.camera.moveTo(state.camera);
    sea.ocean.update(state.time);
    this.#time = state.time;
    this.#followGround();
    this.#fitWindow();
    addEventListener("resize", () => this.#fitWindow());
    renderer.onDeviceLost = ({ message }) =>
      this.#stop(new CannotRun(`The graphics card was lost: ${message}`, "Reload the page."));
  }

  static async start(graphics: Graphics, state: State): Promise<Viewer> {
    const canvas = element<HTMLCanvasElement>("sea");
    const { device, isSoftware } = graphics;
    const options = { canvas, device, forceWebGL: !device, antialias: !isSoftware };
    const renderer = new WebGPURenderer(options);
    renderer.toneMapping = ACESFilmicToneMapping;
    const viewer = new Viewer(renderer, graphics, await makeSea(renderer, state.config), state);
    await viewer.#launch(viewer.#sea, state.boat);
    renderer.setAnimationLoop(() => viewer.#frame().catch((error) => viewer.#stop(error)));
    return viewer;
  }

  get ocean(): OceanMesh["ocean"] {
    return this.#sea.ocean;
  }

  get gpuTimes(): GpuClock["times"] {
    return this.#gpuClock.times;
  }

  get state(): State {
    return {
      version: 1,
      config: this.ocean.getConfig(),
      time: this.ocean.time,
      look: this.look,
      camera: this.camera.pose,
      ...(this.boat.wake && { boat: this.boat.physics.berth }),
    };
  }

  /** Merges a patch into the running sea. A loaded one may have no transition, and would jump. */
  configure(patch: OceanConfigInput): Promise<boolean> {
    return this.#adjust(async () => {
      const transition = this.ocean.getConfig().transition ? undefined : LIVE.transition;
      await this.ocean.configure({ transition, ...patch });
      if (patch.preset) this.dispatchEvent(new Event("preset"));
    });
  }

  /**
   * Replaces the sea with a whole new one.
   *
   * @param time Its clock in s. By default, the end of any transition that it was saved in.
   */
  load(config: OceanConfigInput, time?: number): Promise<boolean> {
    return this.#change(async () => {
      say("Gating and seeding the new sea…", "busy");
      const sea = await makeSea(this.#renderer, config);
      const { start = 0, duration = 0, end } = sea.ocean.getConfig().transition ?? {};
      sea.ocean.update(time ?? end ?? start + duration);
      say();
      const staysPut = this.boat.wake && !sea.ocean.ground === !this.ocean.ground;
      await this.#launch(sea, staysPut ? this.boat.physics.berth : undefined);
      this.#sea.dispose();
      this.#sea = sea;
      this.#spray = this.#addSea(sea);
      this.dispatchEvent(new Event("load"));
    });
  }

  /** Raises the island, or takes it away. */
  showIsland(shown: boolean): Promise<boolean> {
    return this.#adjust(() =>
      shown ? this.ocean.setGround(island, ISLAND_GROUND) : this.ocean.setGround(null, null),
    );
  }

  /** Brings the sky into line with `look`, after a change of some options if any are given. */
  paintSky(change: SkyOptions = {}): void {
    try {
      this.#sky.set(skyOf(this.look));
      this.#sky.set(change);
      say();
    } catch (error) {
      sayError(error);
    }
    Object.assign(this.look, this.#sky.options);
    this.#lastFrameKey = "";
  }

  /** Puts the boat in the water or takes her out, as `look.showBoat` says. */
  launchOrHaulOut(): Promise<boolean> {
    return this.#change(async () => {
      say("Gating the boat's wake…", "busy");
      await this.#launch(this.#sea);
      this.closeOnBoat();
      say();
    });
  }

  sendBoatHome(): void {
    this.boat.moveTo(homeOf(this.#sea));
    this.closeOnBoat();
  }

  /** If the camera follows the boat, it goes astern of her, as near as it starts. */
  closeOnBoat(): void {
    if (this.#followed) this.camera.moveTo(poseAstern(this.#followed.berth[2]));
  }

  /** Puts the camera and the boat where a state has them. */
  restoreView({ camera, boat }: State): void {
    this.camera.moveTo(camera);
    if (boat) this.boat.moveTo(boat);
  }

  /** Holds the drawn sea against `sample`, at the first buoy. */
  async checkBuoy(): Promise<HeightCheck | "aground"> {
    if (this.#buoys.isAground(this.ocean)) return "aground";
    const { x, z } = this.#buoys.children[0].position;
    return checkHeight(this.#renderer, this.#sea, x, z);
  }

  get #followed() {
    return this.look.followBoat && this.boat.wake ? this.boat.physics : undefined;
  }

  /** Whether the sea has gained or lost its ground, and the scene has yet to follow. */
  get #islandIsStale(): boolean {
    return !this.ocean.ground !== !this.#island;
  }

  /** Adds a sea to the scene, under the sky's shadows. @returns Its spray. */
  #addSea(sea: OceanMesh): OceanSpray {
    const spray = new OceanSpray(sea);
    this.#scene.add(sea, spray);
    this.#sky.shade(sea.material);
    sea.receiveShadow = this.#moveShadows !== undefined;
    return spray;
  }

  /** Launches the boat if she is wanted. If her wake fails its gate, the sea runs on without her. */
  async #launch(sea: OceanMesh, berth: Berth = homeOf(sea)): Promise<void> {
    this.boat.haulOut();
    if (!this.look.showBoat) return;
    const resolution = this.#wakeResolution;
    await this.boat.launch(sea, berth, { resolution }).catch((error: Error) => {
      warn(`the boat was not launched: ${error.message}`);
    });
  }

  /** Changes the running sea, and clears the messages and the way back, which no longer apply. */
  #adjust(change: () => Promise<void>): Promise<boolean> {
    return this.#change(() => {
      say();
      clearWarnings();
      offerWayBack();
      return change();
    });
  }

  /** Makes a change in its turn, and says whether it worked. If not, the old sea runs on. */
  #change(change: () => Promise<void>): Promise<boolean> {
    const done = this.#changes.then(async () => {
      const [ocean, level] = [this.ocean, this.ocean.level];
      try {
        await change();
        return true;
      } catch (error) {
        sayError(error);
        return false;
      } finally {
        // The same ocean's level changes gradually, and each frame follows it.
        this.#keepView(ocean === this.ocean ? ocean.level : level);
        this.#followGround();
        this.#lastFrameKey = "";
        this.dispatchEvent(new Event("sea"));
      }
    });
    this.#changes = done;
    return done;
  }

  /** Keeps the camera out of the island, in sight of the buoys and as high over the open sea. */
  #keepView(levelBefore: number): void {
    const { ground, level } = this.ocean;
    const placeChanged = this.#islandIsStale;
    if (placeChanged) {
      this.camera.moveTo(ground ? POSES.island : POSES.sea);
      this.sendBoatHome();
    }
    if (!ground && !this.#followed) this.camera.rise(level - (placeChanged ? 0 : levelBefore));
  }

  /** The camera rises with a changing level, and the island's chart is redrawn once that settles. */
  #followTide(levelBefore: number): void {
    if (this.#islandIsStale) return; // A change is under way, and will see to both.
    if (this.ocean.level === levelBefore) this.#followGround();
    else this.#keepView(levelBefore);
  }

  #followGround(): void {
    const { ground } = this.ocean;
    if (ground === this.#island?.ground) return;
    this.#island?.dispose();
    this.#island = ground && new Island(this.#sea, ground, this.#sky);
    if (this.#island) this.#scene.add(this.#island);
    this.#buoys.moor(ground ? ISLAND_MOORING : [0, 0]);
  }

  async #frame(): Promise<void> {
    const elapsed = this.#timer.update().getDelta();
    const { view, showFoam, showDetail, showSpray, showBuoys, showOverlay, paused } = this.look;
    const dt = paused ? 0 : Math.min(elapsed, LONGEST_FRAME);
    this.#sail(dt * this.ocean.getConfig().timeScale);
    const frameKey = JSON.stringify([
      this.look,
      this.ocean.time,
      this.camera.pose,
      this.boat.position,
      innerWidth,
      innerHeight,
    ]);
    if (paused && frameKey === this.#lastFrameKey) return;
    this.#lastFrameKey = frameKey;
    this.frameTime += (1000 * elapsed - this.frameTime) / 10;
    Object.assign(this.#sea, { view, showFoam, showDetail });
    this.#buoys.visible = showBuoys;
    if (showBuoys) this.#buoys.meet(this.#sea);
    this.#spray.visible = showSpray;
    this.#island?.showChart(showOverlay);
    showLegend([viewLegend(view, this.ocean), this.#island?.chart?.legend]);
    const tick = () => {
      const before = this.ocean.time;
      this.#sea.update(this.camera, dt);
      return this.ocean.time !== before;
    };
    const levelBefore = this.ocean.level;
    await this.#gpuClock.frame(tick, () => {
      this.#followTide(levelBefore);
      this.#time = this.ocean.time;
      if (showBuoys) this.#buoys.float(this.ocean, dt);
      this.#sky.update(this.ocean);
      this.#moveShadows?.(this.boat.position);
      this.#renderer.render(this.#scene, this.camera);
    });
  }

  /** Moves the boat, and the camera after her, through `dt` s of the sea's time. */
  #sail(dt: number): void {
    const { boat, ocean, input } = this;
    // Only a clock that was set between two frames has jumped: a slow tick moves it as far.
    if (Math.abs(ocean.time - this.#time) > LONGEST_ADVANCE) boat.moveTo(boat.physics.berth);
    boat.advance(dt, input.helm);
    const { x, z } = boat.physics.velocity;
    input.show(boat.wake && Math.hypot(x, z), this.look.paused);
    this.camera.settle(ocean, this.#followed, dt);
  }

  #fitWindow(): void {
    this.#renderer.setPixelRatio(this.#pixelRatio);
    this.#renderer.setSize(innerWidth, innerHeight, false);
    this.camera.fit(innerWidth / innerHeight);
  }

  #stop(reason: unknown): void {
    this.#renderer.setAnimationLoop(null);
    showStopped(reason);
  }
}
