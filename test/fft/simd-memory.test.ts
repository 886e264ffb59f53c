import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { FIRST_ADDRESS, MemoryPool } from "../../src/fft/simd-memory.js";
import { cpuBackend, createOcean, verifyTransform } from "../../src/index.js";

const bytesOf = ({ memory, start, bytes }) => new Uint8Array(memory.buffer, start, bytes);

test("in any order of taking and releasing, blocks start as zeros and never overlap", () => {
  const moves = fc.array(
    fc.record({ bytes: fc.nat(30_000), drop: fc.option(fc.nat(), { freq: 2 }) }),
    {
      maxLength: 60,
      size: "max",
    },
  );
  const property = fc.property(moves, (script) => {
    const pool = new MemoryPool();
    const held = [];
    for (const [mark, { bytes, drop }] of script.entries()) {
      if (drop !== null && held.length > 0) {
        const [{ block }] = held.splice(drop % held.length, 1);
        block.release();
        block.release();
      }
      const block = pool.allocate(bytes);
      expect(block.bytes >= bytes && block.start >= FIRST_ADDRESS).toBe(true);
      expect(bytesOf(block).some(Boolean)).toBe(false);
      bytesOf(block).fill(mark + 1);
      held.push({ block, mark: mark + 1 });
    }
    expect(held.filter(({ block, mark }) => bytesOf(block).some((v) => v !== mark))).toEqual([]);
  });
  fc.assert(property, { numRuns: 15 });
});

test("released neighbours join, and an emptied arena serves only a block like its first", () => {
  const pool = new MemoryPool();
  const [a, b, c, kept] = [1, 2, 3, 4].map(() => pool.allocate(6400));
  for (const block of [a, c, b]) block.release();
  const joined = pool.allocate(3 * 6400);
  expect([joined.memory === a.memory, joined.start]).toEqual([true, a.start]);
  joined.release();
  kept.release();
  const heir = pool.allocate(6400);
  expect(heir.memory === a.memory).toBe(true);
  heir.release();
  expect(pool.allocate(64).memory === a.memory).toBe(false);
});

test("oceans that share memory give the seas that they give alone, as others come and go", async () => {
  const open = (seed) => createOcean({ seed, resolution: 16, queryModes: 64 });
  const state = async (ocean) => [await ocean.readFields(0), ocean.sampleHeight(3, 4)];
  const alone = [];
  for (let seed = 0; seed < 6; seed++) {
    const ocean = await open(seed);
    ocean.update(seed);
    alone.push(await state(ocean));
    ocean.destroy();
  }
  const oceans = [];
  for (let seed = 0; seed < 6; seed++) {
    const passing = await open(100 + seed);
    passing.sampleHeight(0, 0);
    oceans.push(await open(seed));
    oceans[seed].update(seed);
    oceans[seed].sampleHeight(0, 0);
    passing.destroy();
  }
  expect(await Promise.all(oceans.map(state))).toEqual(alone);
  for (const ocean of oceans) ocean.destroy();
});

test("running out of memory is an error, and no verdict on the transform", async () => {
  onTestFinished(() => vi.restoreAllMocks());
  vi.spyOn(WebAssembly, "Memory").mockImplementation(
    class {
      constructor() {
        throw new RangeError("no addresses are left");
      }
    },
  );
  const backend = { ...cpuBackend() };
  const lack = {
    name: "RangeError",
    message: expect.stringMatching(/not enough WebAssembly memory/),
  };
  await expect(verifyTransform(backend.transform, { sizes: [8, 16] })).rejects.toMatchObject(lack);
  await expect(createOcean({ resolution: 16 }, { backend })).rejects.toMatchObject(lack);
});

test("a sweep of oceans that never lets the event loop turn keeps no memory of earlier ones", async () => {
  // A WeakRef keeps its target until the loop turns, so these are what such a sweep would hold.
  const kept = new Set();
  vi.stubGlobal(
    "WeakRef",
    class extends WeakRef {
      constructor(target) {
        super(target);
        kept.add(target);
      }
    },
  );
  onTestFinished(() => vi.unstubAllGlobals());
  const counts = [];
  for (const resolution of [16, 32, 16, 32, 16, 32]) {
    (await createOcean({ resolution })).destroy();
    counts.push(kept.size);
  }
  expect(counts[0]).toBeGreaterThan(0);
  expect(counts.at(-1)).toBe(counts[0]);
});
