// npm install webgpu
// spectral-ocean verify examples/verify/wgsl.mjs
import { readFileSync } from "node:fs";
import { wgslPort } from "spectral-ocean/webgpu";
import { create, globals } from "webgpu";

const { STORAGE, UNIFORM, COPY_DST } = globals.GPUBufferUsage;

// Dawn needs a live reference to this for as long as the device is in use.
export const gpu = create([]);
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error("no WebGPU adapter was found");
const device = await adapter.requestDevice();

const code = readFileSync(new URL("stockham.wgsl", import.meta.url), "utf8");
const pipeline = device.createComputePipeline({
  layout: "auto",
  compute: { module: device.createShaderModule({ code }) },
});

function upload(data, usage) {
  const buffer = device.createBuffer({ size: data.byteLength, usage: usage | COPY_DST });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

function twiddles(size) {
  const angles = Array.from({ length: size / 2 }, (_, m) => (2 * Math.PI * m) / size);
  return new Float32Array(angles.flatMap((angle) => [Math.cos(angle), Math.sin(angle)]));
}

export const convention = { order: "natural" };

export default wgslPort(device, ({ encoder, input, output, size }) => {
  const table = upload(twiddles(size), STORAGE);
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  let [source, result] = [input, output];
  for (const cellStep of [1, size]) {
    for (let span = 1; span < size; span *= 2) {
      const stage = upload(new Uint32Array([size, span, cellStep, size / cellStep]), UNIFORM);
      const entries = [stage, table, source, result].map((buffer, binding) => ({
        binding,
        resource: { buffer },
      }));
      pass.setBindGroup(
        0,
        device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
      );
      pass.dispatchWorkgroups(size / 8, size / 8);
      [source, result] = [result, source];
    }
  }
  pass.end();
  // After an even number of stages, the field is back in the input buffer.
  encoder.copyBufferToBuffer(input, 0, output, 0, output.size);
});
