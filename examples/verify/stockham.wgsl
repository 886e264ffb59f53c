// One radix-2 Stockham stage, along rows or along columns, with the positive exponent.
struct Stage {
  size: u32,
  // The length of the transforms that this stage joins in pairs.
  span: u32,
  // From one cell of a line to the next, and from one line to the next.
  cellStep: u32,
  lineStep: u32,
}

@group(0) @binding(0) var<uniform> stage: Stage;
// exp(2πi m / N), made in f64: WGSL lets sin and cos be off by 2⁻¹¹.
@group(0) @binding(1) var<storage> twiddles: array<vec2f>;
@group(0) @binding(2) var<storage> source: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> result: array<vec2f>;

@compute @workgroup_size(4, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let half = stage.size / 2;
  let line = id.y * stage.lineStep;
  let k = id.x % stage.span;
  let w = twiddles[k * (half / stage.span)];
  let even = source[line + id.x * stage.cellStep];
  let odd = source[line + (id.x + half) * stage.cellStep];
  let turned = vec2f(w.x * odd.x - w.y * odd.y, w.x * odd.y + w.y * odd.x);
  let first = line + (2 * id.x - k) * stage.cellStep;
  result[first] = even + turned;
  result[first + stage.span * stage.cellStep] = even - turned;
}
