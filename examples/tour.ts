/** The whole job in one run: gate two FFTs, refuse a wrong one, and make a sea. `npm start` runs it. */
import { cpuBackend, type Port, type Precision, verifyTransform } from "spectral-ocean";
import { main } from "../src/cli/main.js";
import { fftjsTransform } from "./fftjs-backend.js";

async function gate(name: string, port: Port, precision: Precision, shouldPass: boolean) {
  const { passed, findings, sizes } = await verifyTransform(port, { precision });
  const worst = Math.max(...sizes.map(({ relativeL2 }) => relativeL2 ?? Infinity));
  const range = `N = ${sizes[0].size} to ${sizes.at(-1)?.size}`;
  console.log(
    `${passed ? "PASSED " : "REFUSED"}  ${name}: ${range}, error ${worst.toExponential(1)}`,
  );
  for (const { fault, message } of findings) console.log(`         ${fault}: ${message}`);
  if (passed !== shouldPass) process.exitCode = 1;
}

/** A common slip: the negative exponent, with the 1/N² that most libraries apply. */
const wrongPort: Port = (spectrum, size) => {
  const conjugate = (value: number, at: number) => (at % 2 ? -value : value);
  return fftjsTransform(spectrum.map(conjugate), size).map((v, at) => conjugate(v, at) / size ** 2);
};

console.log("1. Gate three FFTs\n");
await gate("fft.js, f64", fftjsTransform, "f64", true);
await gate("the SIMD backend, f32", cpuBackend().transform, "f32", true);
await gate("a port with two planted faults", wrongPort, "f64", false);

console.log("\n2. Make a three-cascade JONSWAP sea\n");
const args = [
  "simulate",
  "--preset",
  "breeze",
  "--backend",
  "cpu",
  "--out",
  process.argv[2] ?? "out",
];
const status = await main(args, { print: console.log, note: console.log });
process.exitCode ||= status;
