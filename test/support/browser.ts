/** Headless Chromium, with WebGPU on SwiftShader or with none. */
import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { describe, expect, test } from "vitest";

const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";

export const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--use-angle=swiftshader",
];

export const launch = (args) => chromium.launch({ executablePath, args });

/** A small page, and the errors and warnings that it logs. WebGPU's come as warnings. */
export async function openPage(browser, viewport = { width: 320, height: 200 }) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(110_000);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) complaints.push(message.text());
  });
  return { page, complaints };
}

/** A suite that needs Chromium. Without it the suite skips loudly, or fails in CI. */
export function describeBrowser(name, define) {
  if (existsSync(executablePath)) return describe(name, define);
  const reason = `There is no Chromium at ${executablePath}. Set CHROMIUM to its path.`;
  if (process.env.CI_REQUIRE_TOOLS === "1") return test(name, () => expect.fail(reason));
  process.stderr.write(`SKIPPED the browser tests of "${name}". ${reason}\n`);
  describe.skip(name, define);
}
