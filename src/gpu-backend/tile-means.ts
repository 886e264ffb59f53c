/** WGSL for a workgroup that makes several mip levels from a square tile of this many texels a side. */
export const mergeCode = (side: number) => /* wgsl */ `
var<workgroup> tile: array<array<vec4f, ${side}>, ${side}>;

// Replaces a texel of the tile by the mean of itself and three that lie a step away.
fn merge(at: vec2u, step: u32) -> vec4f {
  let far = at + step;
  let mean = (tile[at.y][at.x] + tile[at.y][far.x] + tile[far.y][at.x] + tile[far.y][far.x]) / 4;
  tile[at.y][at.x] = mean;
  return mean;
}`;
