/** A computed sky and its sun, for a scene that has none of its own. */
import {
  cameraProjectionMatrix,
  cameraViewMatrix,
  Fn,
  positionGeometry,
  uniform,
  vec4,
} from "three/tsl";
import {
  BackSide,
  BoxGeometry,
  CubeCamera,
  CubeRenderTarget,
  DirectionalLight,
  Group,
  HalfFloatType,
  MathUtils,
  Mesh,
  NodeMaterial,
  type Texture,
  Vector3,
  type WebGPURenderer,
} from "three/webgpu";
import { copyData } from "../config/data.js";
import { checkTime } from "../ocean/clock.js";
import { checkPosition } from "../surface/queries.js";
import { CloudShadows } from "./cloud-shadows.js";
import { shapedInShader } from "./object-parts.js";
import { SkyMap } from "./sky-map.js";
import { parseSky, type SkyOptions, type SkyPresetName, type SkySettings } from "./sky-options.js";
import { OVERCAST, SUN_IRRADIANCE, sunlightAloft, sunlightAt } from "./sky-shader.js";

/** The texels along each side of the environment: three.js makes its own no smaller. */
const ENVIRONMENT_SIZE = 256;
/** In m. It matters only to shadows. */
const SUN_DISTANCE = 500;

/** Add it to a scene, where it draws the background, and set `scene.environment` to `texture`. */
export class OceanSky extends Group {
  readonly sun = new DirectionalLight();
  /** The sky without the sun's disc, as a cube map. */
  readonly texture: Texture;
  readonly #target = new CubeRenderTarget(ENVIRONMENT_SIZE, {
    type: HalfFloatType,
    depthBuffer: false,
  });
  readonly #camera = new CubeCamera(0.1, 10, this.#target);
  readonly #uniforms = {
    sun: uniform(new Vector3()),
    sunlight: uniform(new Vector3()),
    aloft: uniform(new Vector3()),
    haze: uniform(0),
    cover: uniform(0),
    thickness: uniform(0),
  };
  readonly #map = new SkyMap(this.#uniforms);
  readonly #background = this.#dome(true);
  readonly #environment = this.#dome(false);
  readonly #shadows = new CloudShadows(this.sun);
  #options = parseSky({});
  #painted = false;

  /** @param options Some options, or a name from `skyPresets()`. */
  constructor(options: SkyOptions | SkyPresetName = {}) {
    super();
    this.name = "sky";
    shapedInShader.add(this);
    this.texture = this.#target.texture;
    this.set(options);
    this.add(this.sun, this.#background);
    this.#background.layers = this.layers;
    // The background is drawn first, so the texture is ready for all that it lights.
    this.#background.onBeforeRender = (renderer) =>
      this.#paint(renderer as unknown as WebGPURenderer);
  }

  /** Every option as it stands, with a preset written out. */
  get options(): SkySettings {
    return copyData(this.#options);
  }

  /**
   * Changes some options, or takes a named sky. The next frame paints the texture again, unless
   * `shadows` is all that is given.
   */
  set(options: SkyOptions | SkyPresetName): void {
    const parsed = parseSky(options, this.#options);
    const { elevationDeg, directionDeg, cloudCover, cloudThickness, haze, shadows } = parsed;
    const { sun, sunlight, aloft } = this.#uniforms;
    const angles = [90 - elevationDeg, 90 - directionDeg].map(MathUtils.degToRad);
    sun.value.setFromSphericalCoords(1, angles[0], angles[1]);
    sunlight.value.fromArray(sunlightAt(sun.value.y, haze));
    aloft.value.fromArray(sunlightAloft(sun.value.y, haze));
    this.#uniforms.thickness.value = cloudThickness;
    this.#uniforms.haze.value = haze;
    this.#uniforms.cover.value = cloudCover;
    this.sun.position.copy(sun.value).multiplyScalar(SUN_DISTANCE);
    this.sun.color.setFromVector3(sunlight.value);
    // With shadows the sun is whole between them, and its intensity is the mean over the ground.
    const hidden = shadows.enabled ? cloudCover : MathUtils.smoothstep(cloudCover, ...OVERCAST);
    this.sun.intensity = SUN_IRRADIANCE * (1 - hidden);
    this.#shadows.set(shadows, cloudCover, sun.value);
    this.#painted &&= Object.keys(options).join() === "shadows";
    this.#options = parsed;
  }

  /**
   * Lets the clouds' shadows fall on a lit node material, such as `sea.material`, whenever
   * `shadows.enabled` is set. It lasts until the material or the sky is disposed of, or another
   * sky takes the material.
   */
  shade(material: NodeMaterial): void {
    this.#shadows.materials.add(material);
  }

  /**
   * Moves the clouds' shadows. Call it before each render, as in `sky.update(sea.ocean)`.
   *
   * @param clock A time in s, and where the scene's (0, 0) lies in the world, in m.
   */
  update(clock: { readonly time: number; readonly origin?: readonly [number, number] }): void {
    if (typeof clock !== "object" || clock?.time === undefined) {
      throw new TypeError("clock must be an ocean or { time }, as in sky.update(sea.ocean).");
    }
    const { time, origin: [x, z] = [0, 0] } = clock;
    checkTime(time);
    checkPosition(x, z);
    this.#shadows.update(time, [x, z]);
  }

  /** Leaves the scene and frees all that it made. */
  override dispose(): void {
    this.removeFromParent();
    for (const { geometry, material } of [this.#background, this.#environment]) {
      geometry.dispose();
      material.dispose();
    }
    this.#shadows.dispose();
    this.#map.dispose();
    this.#target.dispose();
    // three.js frees its filtered copy on the texture's own event, which the target does not send.
    this.texture.dispose();
    this.sun.dispose();
    super.dispose();
  }

  #paint(renderer: WebGPURenderer): void {
    if (this.#painted && !this.#map.isCoarseFor(renderer)) return;
    this.#painted = true;
    // A pass with several outputs would ask them of these textures too.
    const outputs = renderer.getMRT();
    renderer.setMRT(null);
    this.#map.paint(renderer);
    this.#camera.update(renderer, this.#environment);
    renderer.setMRT(outputs);
  }

  /** A box about the camera, behind everything. */
  #dome(withDisc: boolean): Mesh<BoxGeometry, NodeMaterial> {
    const material = new NodeMaterial();
    material.setValues({ name: "sky", side: BackSide, depthTest: false, depthWrite: false });
    material.fog = false;
    const inView = cameraViewMatrix.mul(vec4(positionGeometry, 0)).xyz;
    const { xy } = cameraProjectionMatrix.mul(vec4(inView, 0));
    // Parallel rays would see one point of the sky, so they are given a view 90° high.
    const isOrthographic = cameraProjectionMatrix.mul(vec4(0, 0, 0, 1)).w.equal(1);
    const zoom = cameraProjectionMatrix.mul(vec4(0, 1, 0, 0)).y;
    const w = inView.z.negate().mul(isOrthographic.select(zoom, 1));
    material.vertexNode = vec4(xy, w.mul(0.5), w);
    material.colorNode = Fn(() => this.#map.radiance(positionGeometry, withDisc))();
    const dome = new Mesh(new BoxGeometry(), material);
    dome.raycast = () => {}; // On the CPU it is a box of 1 m at the origin.
    return Object.assign(dome, { frustumCulled: false, renderOrder: -Number.MAX_SAFE_INTEGER });
  }
}
