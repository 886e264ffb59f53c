/** Opens WebGPU, or throws the reason that it cannot be had. */
export async function openDevice(): Promise<GPUDevice> {
  const needs = "The viewer needs WebGPU";
  if (!isSecureContext) {
    throw new Error(`${needs}, which browsers offer only over HTTPS or from localhost.`);
  }
  if (!navigator.gpu) {
    throw new Error(`${needs}, and this browser has none, or has it switched off.`);
  }
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) {
    throw new Error(
      `${needs}. This browser has it but found no adapter: hardware acceleration is off, or the graphics driver is on its block list.`,
    );
  }
  return adapter.requestDevice({ requiredFeatures: [...adapter.features] as GPUFeatureName[] });
}
