/**
 * The CPU's copy of a uniform. webgpu-utils lays it out from the WGSL that declares it. It stays at
 * version 1 while Node 20 is supported: version 2 needs `Float16Array` to load.
 */
import { makeShaderDataDefinitions, makeStructuredView } from "webgpu-utils";

/** A typed array over each member of these names. A scalar's has one element. */
export type Members<Name extends string> = Readonly<
  Record<Name, Float32Array | Int32Array | Uint32Array>
>;

export interface UniformData<Views> {
  /** The struct's members, by their names in WGSL. Writing to them allocates nothing. */
  readonly views: Views;
  /** The whole struct, ready for `writeBuffer`. */
  readonly bytes: Uint8Array<ArrayBuffer>;
}

const parsed = new Map<string, ReturnType<typeof parse>>();

/** @param code WGSL that declares `struct`, and every struct within it. */
export function uniformData<Views>(code: string, struct: string): UniformData<Views> {
  const definitions = parsed.get(code) ?? parse(code);
  parsed.set(code, definitions);
  const { views, arrayBuffer } = makeStructuredView(definitions.structs[struct]);
  return { views, bytes: new Uint8Array(arrayBuffer) };
}

/** The parser reads `GPUShaderStage`, a global that Node lacks. Its values do not affect a layout. */
function parse(code: string) {
  if (globalThis.GPUShaderStage) return makeShaderDataDefinitions(code);
  Reflect.set(globalThis, "GPUShaderStage", {});
  try {
    return makeShaderDataDefinitions(code);
  } finally {
    Reflect.deleteProperty(globalThis, "GPUShaderStage");
  }
}
