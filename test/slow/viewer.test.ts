import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { decode } from "fast-png";
import { createOcean, readBuoy, recordAt, recordStatistics, seaStatistics } from "spectral-ocean";
import { build, preview } from "vite";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { recordTitle } from "../../demo/records.js";
import { BERTHS, decodeState, encodeState, POSES } from "../../demo/state.js";
import { island } from "../../demo/terrain.js";
import { SURFACE_DEFAULTS } from "../../src/config/surface-schema.js";
import { describeBrowser, launch, openPage, SOFTWARE_WEBGPU } from "../support/browser.js";
import { REALTIME } from "../support/buoy-files.js";

const SMALL = {
  preset: "rough",
  quality: "low",
  foam: { resolution: 64 },
  transition: { duration: 3 },
};

const DRY_THEN_WET = `SWAN 1
LOCATIONS
3
0 0
100 0
200 0
AFREQ
3
0.08
0.1
0.12
QUANT
3
VaDens
m2/Hz
-99
NDIR
degr
-999
DSPRDEGR
degr
-9
NODATA
${[1, 4].map((peak, at) => `LOCATION ${at + 2}\n0 270 30\n${peak} 270 30\n0 270 30`).join("\n")}
`;
const FLAT = { resolution: 8, waves: [{ hs: 0, tp: 8 }] };
/** Software is slow to gate a wake and to compile what floats or flies, so one page alone has those. */
const STILL = { paused: true, showBoat: false, showBuoys: false, showSpray: false };
/** One pixel of sea. */
const CORNER = { x: 4, y: 596, width: 1, height: 1 };

let outDir;
let server;
let address;

async function serveViewer() {
  outDir = mkdtempSync(join(tmpdir(), "spectral-ocean-viewer-"));
  const settings = { root: "demo", logLevel: "error", build: { outDir } };
  await build(settings);
  server = await preview({ ...settings, preview: { host: "127.0.0.1", port: 0 } });
  [address] = server.resolvedUrls.local;
}

async function stopServing() {
  await server?.close();
  rmSync(outDir, { recursive: true, force: true });
}

describeBrowser("the viewer, built to static files", () => {
  let browser;
  let page;
  let complaints;

  const control = (name) =>
    page.locator(".lil-controller").filter({ has: page.getByText(name, { exact: true }) });
  const message = () => page.locator("#message").textContent();
  const warnings = (from = page) => from.locator("#warnings").textContent();
  const config = () => page.evaluate(() => viewer.ocean.getConfig());
  const shownIn = (name) => control(name).locator(".lil-display").textContent();
  const said = (text) => expect.poll(message, { timeout: 100_000 }).toMatch(text);
  const started = async () => {
    await page.waitForFunction(
      () => globalThis.viewer || !document.querySelector("#stopped").hidden,
    );
    expect(await page.locator("#cause").textContent()).toBe("");
    expect(await message()).toBe("");
    await page.evaluate(() => document.querySelector(".lil-root > .lil-title").click());
  };
  const framesPass = () =>
    page.evaluate(async () => {
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    });
  /** Does something, and waits until the sea has taken it in. */
  const changing = async (act) => {
    await page.evaluate(() => {
      globalThis.changed = new Promise((done) => viewer.addEventListener("sea", done));
    });
    await act();
    await page.evaluate(() => changed.then(() => {}));
  };
  const enter = (name, text) =>
    changing(async () => {
      await control(name).locator("input").fill(text);
      await control(name).locator("input").press("Enter");
    });
  const picture = async () => {
    await framesPass();
    const style = "body > :not(canvas) { visibility: hidden }";
    return decode(await page.screenshot({ style })).data;
  };
  /** The mean difference of two pictures, in levels of 255. */
  const difference = (a, b) => a.reduce((sum, v, at) => sum + Math.abs(v - b[at]), 0) / a.length;
  const drop = (files, on = page) =>
    on.evaluate(
      (list) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of list)
          dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      files.map(({ name, text }) => [name, [...Buffer.from(text)]]),
    );

  beforeAll(async () => {
    await serveViewer();
    browser = await launch(SOFTWARE_WEBGPU);
    ({ page, complaints } = await openPage(browser, { width: 320, height: 600 }));
    const state = { version: 1, config: SMALL, time: 7, look: { ...STILL, cloudCover: 0 } };
    await page.goto(`${address}#${await encodeState(state)}`);
    await started();
  });
  afterAll(async () => {
    await browser?.close();
    await stopServing();
  });
  afterEach(() => expect(complaints.splice(0)).toEqual([]));

  test("passes the gate in the browser, and shows the sea that Node makes", async () => {
    const report = await page.evaluate(() => viewer.ocean.report);
    expect(report).toMatchObject({ passed: true, backend: "webgpu" });
    const { length } = report.checks;
    expect(await page.locator("#verdict").textContent()).toBe(
      `passed ${length} of ${length} checks`,
    );
    const { hs } = (await createOcean(SMALL)).report;
    expect(await page.locator("#heights").textContent()).toContain(
      `Hs realised${hs.realised.toPrecision(3)} m`,
    );
  });

  test("draws the sea at a buoy where `sample` says that it is", async () => {
    const checks = [];
    for (const time of [1, 3, 5, 7]) {
      await page.evaluate((at) => viewer.ocean.update(at), time);
      await framesPass();
      checks.push(await page.evaluate(() => viewer.checkBuoy()));
    }
    for (const { drawn, sampled, limit } of checks) {
      expect(Math.abs(drawn - sampled)).toBeLessThanOrEqual(limit);
    }
    // The check can fail: it refuses a mesh that is two seconds behind.
    const late = checks
      .slice(1)
      .map((now, at) => Math.abs(checks[at].drawn - now.sampled) / now.limit);
    expect(Math.max(...late)).toBeGreaterThan(1);
  });

  test("keeps its picture when the wind is changed, and has another when the change is over", async () => {
    const before = await picture();
    await enter("wind (m/s)", "5");
    const atOnce = difference(before, await picture());
    await page.evaluate(() => viewer.ocean.update(10));
    const calmer = await picture();
    await changing(() => drop([{ name: "same.json", text: JSON.stringify(SMALL) }]));
    await page.evaluate(() => viewer.ocean.update(10));
    // Under one level of 255 on average is no change that an eye could see.
    expect(atOnce).toBeLessThan(1);
    expect(difference(calmer, await picture())).toBeGreaterThan(1);
  });

  test("has a different picture for each view", async () => {
    const views = control("view").locator("select");
    const seen = [];
    for (const label of (await views.locator("option").allTextContents()).reverse()) {
      await views.selectOption({ label });
      const now = await picture();
      for (const other of seen) expect(difference(now, other), label).toBeGreaterThan(1);
      seen.push(now);
      expect(await page.locator("#legend i").count(), label).toSatisfy((keys) =>
        label === "final" ? keys === 0 : keys >= 3,
      );
    }
    expect(seen).toHaveLength(7);
  });

  test("draws a flat sea's height in the very grey of its legend", async () => {
    await changing(() => drop([{ name: "flat.json", text: JSON.stringify(FLAT) }]));
    await control("view").locator("select").selectOption("height");
    const style = "body > :not(canvas) { visibility: hidden }";
    await framesPass();
    const { data } = decode(await page.screenshot({ style, clip: CORNER }));
    const key = await page.locator("#legend i").nth(1).getAttribute("style");
    expect(key).toContain("color(srgb 0.6 0.6 0.6)");
    for (const level of data.slice(0, 3))
      expect(Math.abs(level - 0.6 * 255)).toBeLessThanOrEqual(1);
    await control("view").locator("select").selectOption("final");
    await changing(() => page.locator("#back").click());
  });

  test("takes a wind and a fetch that are typed one after the other", async () => {
    await control("wind (m/s)").locator("input").fill("9");
    await changing(() => page.keyboard.press("Tab"));
    // The wind has been taken in while the fetch has the focus.
    await page.keyboard.type("42000");
    await changing(() => page.keyboard.press("Enter"));
    expect((await config()).waves[0]).toMatchObject({ windSpeed: 9, fetch: 42_000 });
  });

  test("names a preset only while the sea is that preset", async () => {
    const choose = () => changing(() => control("preset").locator("select").selectOption("rough"));
    await choose();
    await enter("speed of time", "2");
    expect(await shownIn("preset")).toBe("rough");
    await enter("wind (m/s)", "6");
    expect(await shownIn("preset")).toBe("…");
    await choose();
    expect([await shownIn("preset"), (await config()).waves[0].windSpeed]).toEqual(["rough", 13]);
    expect(await control("wind (m/s)").locator("input").inputValue()).toBe("13");
  });

  test("restores the sea, the clock and the view from its link", async () => {
    await enter("toward (°)", "120");
    await page.evaluate(() => viewer.ocean.update(20));
    // A link does not hold where earlier winds have blown the gusts.
    await page.evaluate(() => Object.assign(viewer.look, { showDetail: false }));
    const [state, before] = [await page.evaluate(() => viewer.state), await picture()];
    await control("Copy link").locator("button").click();
    await page.waitForFunction(() => document.querySelector("#message").textContent);
    await page.reload();
    await started();
    const restored = await page.evaluate(() => viewer.state);
    expect({ ...restored, camera: null }).toEqual({ ...state, camera: null });
    expect(difference(before, await picture())).toBeLessThan(1);
    await page.evaluate(() => Object.assign(viewer.look, { showDetail: true }));
  });

  test("saves its configuration, and takes it back as PowerShell would save it", async () => {
    const changed = ([name, value]) => [
      name,
      typeof value === "number" ? 0.9 * value : [0.1, 0.3, 0.4],
    ];
    const looks = {
      surface: Object.fromEntries(Object.entries(SURFACE_DEFAULTS).map(changed)),
      level: 0.5,
    };
    await page.evaluate((patch) => viewer.configure(patch), looks);
    const download = page.waitForEvent("download");
    await control("Save configuration").locator("button").click();
    const text = readFileSync(await (await download).path(), "utf8");
    expect(JSON.parse(text)).toMatchObject(looks);
    await changing(() => control("preset").locator("select").selectOption("calm"));
    expect(await page.evaluate(() => viewer.ocean.getConfig())).not.toEqual(JSON.parse(text));
    await changing(() =>
      drop([{ name: "sea.json", text: Buffer.from(`\uFEFF${text}\r\n`, "utf16le") }]),
    );
    // It was saved as its level began to change, and a load goes to the end of that change.
    const arrived = { ...JSON.parse(text), transition: { duration: 3, start: 0, from: [] } };
    expect(await page.evaluate(() => viewer.ocean.getConfig())).toEqual(arrived);
    expect(await control("preset").locator(".lil-display").textContent()).toBe("…");
    await changing(() => drop([{ name: "small.json", text: JSON.stringify(SMALL) }]));
  });

  test("keeps its height over the water when a sea has another level", async () => {
    const height = () => page.evaluate(() => viewer.state.camera.position[1]);
    const before = await height();
    for (const level of [30, 0]) {
      await changing(() => drop([{ name: "a.json", text: JSON.stringify({ ...SMALL, level }) }]));
      expect(await height()).toBeCloseTo(before + level, 6);
    }
  });

  test("names what is wrong with a file, as text, and runs on", async () => {
    const before = await page.evaluate(() => viewer.ocean.getConfig());
    await changing(() => drop([{ name: "a.json", text: '{ "depth": "<b>deep</b>" }' }]));
    expect(await message()).toMatch(/^depth must be .*"<b>deep<\/b>"/);
    await drop([{ name: "b.json", text: "{ depth" }]);
    await expect.poll(message, { timeout: 60_000 }).toMatch(/^b.json is not JSON/);
    expect(await page.evaluate(() => viewer.ocean.getConfig())).toEqual(before);
  });

  test("warns of every misspelt field of a file, and has a way back", async () => {
    const before = await page.evaluate(() => viewer.state);
    const typos = { ...SMALL, chopiness: 2, wavs: [] };
    await changing(() => drop([{ name: "typos.json", text: JSON.stringify(typos) }]));
    expect(await warnings()).toMatch(/Warning: chopiness is unknown.*Warning: wavs is unknown/);
    await changing(() => page.locator("#back").click());
    const { config, time } = await page.evaluate(() => viewer.state);
    expect([config, time, await warnings()]).toEqual([before.config, before.time, ""]);
  });

  test("warns of a link's misspelt field, and keeps a file that is dropped during the gate", async () => {
    const other = await openPage(browser);
    const state = { version: 1, config: { ...FLAT, wavs: [] }, look: STILL };
    await other.page.goto(`${address}#${await encodeState(state)}`);
    await other.page.waitForFunction(() => globalThis.viewer);
    expect(await warnings(other.page)).toMatch(/wavs is unknown/);
    // The gate cannot end before this drop: it waits for the adapter.
    await other.page.addInitScript(() => {
      const { requestAdapter } = GPU.prototype;
      const dropped = new Promise((done) => addEventListener("drop", done));
      GPU.prototype.requestAdapter = async (options) => {
        await dropped;
        return requestAdapter.call(navigator.gpu, options);
      };
    });
    await other.page.reload();
    await drop([{ name: "early.json", text: JSON.stringify({ ...FLAT, seed: 77 }) }], other.page);
    await other.page.waitForFunction(() => globalThis.viewer?.ocean.getConfig().seed === 77);
    await other.page.close();
  });

  test("gives a capture's sea", async () => {
    const capture = { version: 1, config: { ...SMALL, seed: 5 }, frames: [] };
    await changing(() => drop([{ name: "capture.json", text: JSON.stringify(capture) }]));
    expect([(await config()).seed, await warnings()]).toEqual([5, ""]);
  });

  test("raises the island, and charts it on request, with a key", async () => {
    await changing(() => control("island").locator("input").check());
    const plain = await picture();
    expect(await page.locator("#legend").textContent()).toBe("");
    await control("depth chart").locator("input").check();
    expect(difference(await picture(), plain)).toBeGreaterThan(1);
    expect(await page.locator("#legend").textContent()).toMatch(/0 to 1.25 m.*to 5 m.*boundary/);
    await control("depth chart").locator("input").uncheck();
    // The buoy now floats where the waves are shoaled.
    await control("Check the buoy").locator("button").click();
    await said(/They agree: the difference is [\d.]+ m, within the limit/);
  });

  test("stops the camera at the ground", async () => {
    const clearance = async () => {
      await framesPass();
      const [x, y, z] = await page.evaluate(() => viewer.state.camera.position);
      return y - island(x, z);
    };
    // Inside the hill, as after scrolling in, and under the bed, as after dragging up.
    for (const position of [
      [22, 1, 1],
      [150, -60, 60],
    ]) {
      await page.evaluate((pose) => viewer.camera.moveTo(pose), { ...POSES.island, position });
      expect(await clearance()).toBeGreaterThan(0.2); // The near plane's distance.
    }
  });

  test("looks from below at every level, and says when the buoy is aground", async () => {
    await control("From below").locator("button").click();
    for (const level of [6, -2, -4]) {
      await enter("water level (m)", `${level}`);
      await page.evaluate(() => viewer.ocean.update(viewer.ocean.time + 10));
      await framesPass();
      const [x, y, z] = await page.evaluate(() => viewer.state.camera.position);
      const surface = await page.evaluate((at) => viewer.ocean.sampleHeight(...at), [x, z]);
      expect([y > island(x, z), y < surface, y < level]).toEqual([true, true, true]);
    }
    await control("Check the buoy").locator("button").click();
    await said(/aground/);
  });

  test("makes the sea of dropped buoy files, and shows its direction", async () => {
    const [first, ...rest] = REALTIME;
    await changing(() => drop([{ name: `${first.name}.gz`, text: gzipSync(first.text) }, ...rest]));
    await said(/data_spec.gz: .*2021-03-04T00:40:00Z/);
    // The record has m0 = 1 m².
    expect(await page.evaluate(() => viewer.ocean.report.hs.target)).toBeCloseTo(4, 2);
    // The island went with the old sea, so the camera has come up from under it.
    await framesPass();
    expect(await page.evaluate(() => viewer.state.camera.target)).toEqual(POSES.sea.target);
    const { meanDirection } = recordStatistics(recordAt(readBuoy(REALTIME)));
    // A bearing says where waves come from, and north is −z.
    const toward = Number(await control("toward (°)").locator("input").inputValue());
    expect(Math.abs(toward - ((meanDirection + 90) % 360))).toBeLessThan(1);
    await enter("toward (°)", "10");
    expect(seaStatistics(await config()).directionDeg).toBeCloseTo(10, 3);
  });

  test("passes over a SWAN file's dry first location, and lets another be chosen", async () => {
    const hs = () => page.evaluate(() => viewer.ocean.report.hs.target);
    await changing(() => drop([{ name: "bay.sp1", text: DRY_THEN_WET }]));
    await said(/bay.sp1: location 2.*3 places/);
    const second = await hs();
    await changing(() => control("place").locator("select").selectOption({ index: 2 }));
    await said(/location 3/);
    // It has four times the density.
    expect((await hs()) / second).toBeCloseTo(2, 3);
    await control("place").locator("select").selectOption({ index: 0 });
    await said(/is missing/);
    expect(await shownIn("place")).toMatch(/location 3/);
  });

  test.each([390, 820])("covers nothing with anything else at %d px", async (width) => {
    await page.setViewportSize({ width, height: 700 });
    await page.evaluate(() => {
      document.querySelector("#panel").open = true;
      viewer.look.view = "jacobian";
    });
    await framesPass();
    const parts = await page.locator("#panels > *, footer > :visible").all();
    const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
    expect(boxes).toHaveLength(5);
    const apart = (a, b) => a.x + a.width <= b.x || a.y + a.height <= b.y;
    for (const [at, box] of boxes.entries()) {
      expect([box.x >= 0, box.x + box.width <= width, box.y + box.height <= 700]).not.toContain(
        false,
      );
      for (const other of boxes.slice(at + 1))
        expect(apart(box, other) || apart(other, box)).toBe(true);
    }
    await page.setViewportSize({ width: 320, height: 600 });
  });

  test("keeps a record's lists, uncut, through a file that is refused, until a preset is chosen", async () => {
    // A text that is too long gives a RangeError, which no position would mend.
    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(2 ** 27 + 1).fill(49)], "long.txt"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    });
    await said(/long.txt has .* over the limit/);
    expect(await control("near (lat, lon)").count()).toBe(0);
    const isCut = await control("place")
      .locator(".lil-display")
      .evaluate((box) => {
        box.append(", station 41010, 28.878° N 78.485° W, 2021-03-04T00:40:00Z");
        return box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
      });
    expect(isCut).toBe(false);
    await changing(() => control("preset").locator("select").selectOption("calm"));
    expect(await page.locator("#record").isVisible()).toBe(false);
  });

  test("names a sky while it is that one, and refuses a value beyond the library's limits", async () => {
    const sky = () => page.evaluate(() => viewer.look);
    const type = async (text) => {
      await control("cloud").locator("input").fill(text);
      await page.keyboard.press("Enter");
    };
    await page.locator(".lil-title", { hasText: "Sky" }).click();
    await control("sky").locator("select").selectOption("hazy");
    expect([await shownIn("sky"), (await sky()).haze]).toEqual(["hazy", 0.2]);
    await type("2");
    await said(/^cloudCover must be/);
    expect(await control("cloud").locator("input").inputValue()).toBe("0.15");
    await control("cloud").locator(".lil-slider").click();
    expect(await shownIn("sky")).toBe("…");
    expect((await sky()).cloudCover).toBeCloseTo(0.5, 1);
  });

  test("runs, and times the GPU", async () => {
    const before = await page.evaluate(() => viewer.ocean.time);
    await control("paused").locator("input").uncheck();
    await page.waitForFunction(() => viewer.gpuTimes);
    await control("paused").locator("input").check();
    const { time, tick, drawing } = await page.evaluate(() => ({
      time: viewer.ocean.time,
      ...viewer.gpuTimes,
    }));
    expect([time > before, tick > 0, drawing > 0]).toEqual([true, true, true]);
    await page.waitForFunction(() =>
      /drawing≤ \d/.test(document.querySelector("#costs").textContent),
    );
  });
});

test("a link that holds no state is called damaged, and a later version's is not", async () => {
  const open = async (state) => decodeState(await encodeState(state));
  const cameras = [null, {}, { position: [0, 1], target: [0, 0, 0] }];
  for (const state of [null, {}, ...cameras.map((camera) => ({ version: 1, camera }))]) {
    await expect(open(state)).rejects.toThrow(/damaged/);
  }
  await expect(open({ version: 2 })).rejects.toThrow(/newer viewer/);
});

test("a record's place is named by its hemispheres", () => {
  const title = (record) => recordTitle({ files: [{ name: "a.nc" }], all: [record] }, record);
  expect(title({ latitude: -36, longitude: -72.5 })).toBe("a.nc: 36° S 72.5° W, stationary");
  expect(title({ latitude: 19.95, longitude: 92.1 })).toBe("a.nc: 19.95° N 92.1° E, stationary");
});

describeBrowser("a browser without WebGPU", () => {
  let browser;
  beforeAll(async () => {
    await serveViewer();
    browser = await launch(["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]);
  });
  afterAll(async () => {
    await browser?.close();
    await stopServing();
  });

  test.each([
    ["no adapter", () => {}, "found no adapter"],
    ["no interface", () => delete Navigator.prototype.gpu, "This browser has no WebGPU"],
  ])(
    "and without WebGL2 gets a picture, the cause and a remedy: %s",
    async (_, prepare, reason) => {
      const { page } = await openPage(browser);
      await page.addInitScript(prepare);
      await page.addInitScript(() => {
        HTMLCanvasElement.prototype.getContext = () => null;
      });
      await page.goto(address);
      await page.waitForFunction(() => document.querySelector("#stopped img").naturalWidth > 0);
      expect(await page.locator("#cause").textContent()).toContain(reason);
      expect(await page.locator("#remedy").textContent()).toContain("graphics acceleration");
    },
  );

  describe("with the boat", () => {
    let page;
    let complaints;
    const helm = () => page.evaluate(() => viewer.input.helm);
    const ADRIFT = { throttle: 0, steer: 0 };
    /** The camera's place about the point that it turns on. */
    const offset = () =>
      page.evaluate(() => {
        const { position, target } = viewer.state.camera;
        return position.map((at, axis) => +(at - target[axis]).toFixed(6));
      });
    /** From her berth, runs the frame loop for 1.5 s of the sea's time. Gives her turn to starboard in rad. */
    const turn = () =>
      page.evaluate(async () => {
        const { boat, look, ocean } = viewer;
        viewer.sendBoatHome();
        const [end, before] = [ocean.time + 1.5, boat.physics.berth[2]];
        look.paused = false;
        while (ocean.time < end) await new Promise(requestAnimationFrame);
        look.paused = true;
        return Math.sin(boat.physics.berth[2] - before);
      });

    beforeAll(async () => {
      ({ page, complaints } = await openPage(browser, { width: 320, height: 320 }));
      const state = { version: 1, config: SMALL, time: 7, look: { paused: true } };
      await page.goto(`${address}#${await encodeState(state)}`);
      await page.waitForFunction(
        () => globalThis.viewer || !document.querySelector("#stopped").hidden,
      );
    });
    afterAll(() => page.close());

    test("draws the viewer's sea with WebGL2, where `sample` says that it is", async () => {
      expect(await page.locator("#cause").textContent()).toBe("");
      expect(await page.evaluate(() => viewer.ocean.report.backend)).toBe("cpu");
      const { drawn, sampled, limit } = await page.evaluate(() => viewer.checkBuoy());
      expect(Math.abs(drawn - sampled)).toBeLessThanOrEqual(limit);
      // SwiftShader is software, so it gets a quarter of the page's 320 pixels.
      expect(await page.locator("#sea").getAttribute("width")).toBe("80");
      expect(await page.locator("#costs").textContent()).toMatch(/^FramepausedMemory/);
    });

    test("steers her by the keys, and follows her, on a sea that is opened under her", async () => {
      // It has the same shaders, and no waves to turn her.
      const flat = { ...SMALL, waves: [{ windSpeed: 0 }], timeScale: 4 };
      await page.evaluate((config) => viewer.load(config), flat);
      await page.evaluate(() => Object.assign(viewer.look, { followBoat: true }));
      for (const key of ["w", "ArrowRight"]) await page.keyboard.down(key);
      expect(await turn()).toBeGreaterThan(0.05);
      const { boat, camera } = await page.evaluate(() => viewer.state);
      expect([camera.target[0], camera.target[2]]).toEqual(
        boat.slice(0, 2).map((at) => expect.closeTo(at, 6)),
      );
      expect(boat[0]).toBeLessThan(BERTHS.sea[0] - 0.5);
      await page.keyboard.up("ArrowRight");
      expect(await helm()).toEqual({ throttle: 1, steer: 0 });
      await page.evaluate(() => dispatchEvent(new Event("blur")));
      expect(await helm()).toEqual(ADRIFT);
      await page.keyboard.up("w");
    });

    test("steers her by touch, while a second finger turns the camera", async () => {
      const session = await page.context().newCDPSession(page);
      const touch = (type, ...touchPoints) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints });
      const { x, y, width } = await page.locator("#stick").boundingBox();
      const thumb = { id: 0, x: x + width / 2, y: y + width / 2 };
      const before = await offset();
      await touch("touchStart", thumb);
      // Ahead and to port, and off the stick.
      Object.assign(thumb, { x: x - 5, y: y - 5 });
      await touch("touchMove", thumb);
      await expect.poll(helm).toEqual({ throttle: 1, steer: -1 });
      expect(await offset()).toEqual(before);
      await touch("touchStart", thumb, { id: 1, x: 250, y: 200 });
      await touch("touchMove", thumb, { id: 1, x: 280, y: 200 });
      await expect.poll(offset).not.toEqual(before);
      expect(await turn()).toBeLessThan(-0.05);
      await touch("touchEnd");
      await expect.poll(helm).toEqual(ADRIFT);
    });

    test("goes astern of her when it begins to follow her, whatever her heading", async () => {
      for (const heading of [0, 2]) {
        await page.evaluate((to) => {
          viewer.boat.moveTo([0, 0, to]);
          viewer.closeOnBoat();
        }, heading);
        const [x, , z] = await offset();
        expect(Math.cos(Math.atan2(z, x) - heading)).toBeLessThan(-0.5);
      }
    });

    test("keeps her speed through a slow tick, and stops her when the clock is set", async () => {
      const speed = () => page.evaluate(() => viewer.boat.physics.velocity.length());
      await page.evaluate(() => viewer.configure({ simulationRate: 2 }));
      await page.keyboard.down("w");
      // It ends on the frame of a tick, which passes 2 s of the sea's time.
      await turn();
      await page.keyboard.up("w");
      await expect.poll(() => page.locator("#speed").textContent()).toBe("paused");
      expect(await speed()).toBeGreaterThan(1);
      await page.evaluate(() => viewer.ocean.update(100));
      await expect.poll(speed, { timeout: 30_000 }).toBe(0);
    });

    test("takes the keys from a list that was clicked, but not from one that Tab reached", async () => {
      await page.evaluate(() => document.querySelector(".lil-root > .lil-title").click());
      const list = page.locator(".lil-option select").first();
      await list.click();
      await page.keyboard.press("Escape");
      await page.keyboard.down("s");
      expect([(await helm()).throttle, await list.inputValue()]).toEqual([-1, ""]);
      await page.keyboard.up("s");
      await list.focus();
      await page.keyboard.press("Tab");
      await page.keyboard.down("w");
      expect(await helm()).toEqual(ADRIFT);
      await page.keyboard.up("w");
    });

    test("leaves the keys to a box that is typed in, and lets go of one that was held before", async () => {
      await page.keyboard.down("w");
      await page.locator(".lil-number input").first().click();
      await page.keyboard.up("w");
      await page.keyboard.down("ArrowLeft");
      expect(await helm()).toEqual(ADRIFT);
      // The browser itself remarks on having no WebGPU, and on its software's speed.
      const remarks = /No available adapters|GL Driver Message \(OpenGL, Performance/;
      expect(complaints.filter((text) => !remarks.test(text))).toEqual([]);
    });
  });

  test("keeps the names of narrow cascades apart in the spectrum's chart", async () => {
    const { page } = await openPage(browser);
    const bands = [
      [0, 1],
      [1, 2],
      [2, 3],
    ];
    const cascades = bands.map((band, at) => ({ patchSize: [181, 83, 53][at], band }));
    const config = { resolution: 64, cascades };
    const state = { version: 1, config, look: { ...STILL, view: "height" } };
    await page.goto(`${address}#${await encodeState(state)}`);
    await page.waitForFunction(() => globalThis.viewer);
    await page.locator("#panel > summary").click();
    const names = await page.locator("#spectrum rect + text").all();
    const boxes = await Promise.all(names.map((name) => name.boundingBox()));
    const gaps = boxes.slice(1).map(({ x }, at) => x - boxes[at].x - boxes[at].width);
    expect(gaps.map(Math.sign)).toEqual([1, 1]);
    await page.close();
  });

  test("runs the root entry point, and gets the sea that Node does", async () => {
    const { page, complaints } = await openPage(browser);
    const { outputFiles } = buildSync({
      entryPoints: ["src/index.ts"],
      bundle: true,
      write: false,
      globalName: "library",
    });
    await page.evaluate(() => delete Navigator.prototype.gpu);
    await page.addScriptTag({ content: outputFiles[0].text });
    const heightOf = async (make, config) => {
      const ocean = await make(config);
      ocean.update(12.5);
      return ocean.sampleHeight(3, 4);
    };
    const height = await page.evaluate(
      `(${heightOf})(library.createOcean, ${JSON.stringify(SMALL)})`,
    );
    // Engines may differ in the last bits of sin and exp, which a query's f32 sums can magnify.
    expect(height).toBeCloseTo(await heightOf(createOcean, SMALL), 5);
    expect(complaints).toEqual([]);
  });
});
