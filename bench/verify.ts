/** `verifyTransform` at its default sizes, which should take under 3 s with a fast port. */
import { referenceTransform } from "../src/fft/reference.js";
import { cpuBackend, type Port, type Precision, verifyTransform } from "../src/index.js";
import { machine, printTable, shortest } from "./timing.js";

const LIMIT_SECONDS = 3;

const simd = cpuBackend().transform;
const halved: Port = async (spectrum, size) =>
  Float64Array.from(await simd(spectrum, size)).map((value) => value / 2);

const PORTS: [name: string, port: Port, precision: Precision][] = [
  ["SIMD backend", simd, "f32"],
  ["fft.js", referenceTransform, "f64"],
  ["SIMD backend, wrong scale", halved, "f32"],
];

const rows: (string | number)[][] = [];
for (const [name, port, precision] of PORTS) {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  const { passed } = await verifyTransform(port, { precision });
  const first = (performance.now() - start) / 1000;
  const { user, system } = process.cpuUsage(usage);
  const best = (await shortest(() => verifyTransform(port, { precision }), 3)) / 1000;
  const target = first < LIMIT_SECONDS ? "met" : "MISSED";
  rows.push([
    name,
    precision,
    passed ? "passed" : "failed",
    first,
    (user + system) / 1e6,
    best,
    port === simd ? target : "",
  ]);
}
printTable(
  `verifyTransform at sizes 8 to 512 (${machine()})`,
  [
    "port",
    "precision",
    "verdict",
    "first run, s",
    "its CPU time, s",
    "best of 3, s",
    `under ${LIMIT_SECONDS} s`,
  ],
  rows,
);
