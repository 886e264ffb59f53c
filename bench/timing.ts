/** Timing and tables, for every benchmark. */
import { cpus } from "node:os";

/**
 * Something to time. `prepare` runs before each `run`, off the clock. Work in another process
 * gives its own time in ms, from `selfTimed`. With `isBurst`, that is already the shortest of a burst.
 */
export type Contender =
  | (() => unknown)
  | { prepare(): unknown; run(): unknown }
  | { selfTimed(): number; isBurst?: true };

export interface RaceOptions {
  /** How long to keep going after the warm-up, in s. Default 1. */
  readonly seconds?: number;
  /** The fewest rounds, however long they take. Default 5. */
  readonly rounds?: number;
  /** Runs of one contender in a row, so that all but the first find its data in cache. Default 3. */
  readonly burst?: number;
}

/**
 * Each contender's shortest time in ms. They take turns, so a busy spell falls on all alike, and
 * noise only ever adds time, so the minimum is the steadiest figure. The first round is a warm-up.
 */
export function race<Name extends string>(
  contenders: Record<Name, Contender>,
  { seconds = 1, rounds = 5, burst = 3 }: RaceOptions = {},
): Record<Name, number> {
  const entries = Object.entries<Contender>(contenders);
  const round = () =>
    entries.map(([, contender]) =>
      Math.min(
        ...Array.from({ length: "isBurst" in contender ? 1 : burst }, () => time(contender)),
      ),
    );
  round();
  const deadline = performance.now() + 1000 * seconds;
  let best = round();
  for (let done = 1; done < rounds || performance.now() < deadline; done++) {
    best = round().map((ms, index) => Math.min(ms, best[index]));
  }
  return Object.fromEntries(entries.map(([name], index) => [name, best[index]])) as Record<
    Name,
    number
  >;
}

function time(contender: Contender): number {
  if ("selfTimed" in contender) return contender.selfTimed();
  if (typeof contender !== "function") contender.prepare();
  const start = performance.now();
  if (typeof contender === "function") contender();
  else contender.run();
  return performance.now() - start;
}

/** A job that is timed by the processor's time in this process, which a busy machine disturbs less. */
export function byCpuTime(run: () => unknown, prepare?: () => unknown): Contender {
  return {
    selfTimed() {
      prepare?.();
      const start = process.cpuUsage();
      run();
      const { user, system } = process.cpuUsage(start);
      return (user + system) / 1000;
    },
  };
}

/**
 * The shortest time in ms of an asynchronous job, after one run to warm up.
 *
 * @param between Is called after each run, off the clock.
 */
export async function shortest(
  job: () => Promise<unknown>,
  runs = 10,
  between = () => {},
): Promise<number> {
  await job();
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await job();
    best = Math.min(best, performance.now() - start);
    between();
  }
  return best;
}

/** The longest time in ms for which a job keeps the event loop from turning. */
export async function longestStall(job: () => Promise<unknown>): Promise<number> {
  let last = performance.now();
  let longest = 0;
  const mark = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  let next = setImmediate(function turn() {
    mark();
    next = setImmediate(turn);
  });
  await job().finally(() => clearImmediate(next));
  mark();
  return longest;
}

/** A number to three significant digits. */
export function figure(value: number): string {
  return value !== 0 && Math.abs(value) < 1e-3
    ? value.toExponential(1)
    : `${Number(value.toPrecision(3))}`;
}

/** What a measure must reach, and what it aims for. The better side is the aim's. */
export interface Target {
  readonly must: number;
  readonly aim: number;
}

/** How far a measure got. NaN misses. */
export function verdict(value: number, { must, aim }: Target): "aim" | "must" | "MISSED" {
  const reaches = (limit: number) => (aim > must ? value >= limit : value <= limit);
  if (reaches(aim)) return "aim";
  return reaches(must) ? "must" : "MISSED";
}

/** Prints a Markdown table whose columns line up. Numbers get three significant digits. */
export function printTable(
  title: string,
  header: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): void {
  const cells = [header, ...rows].map((row) =>
    row.map((cell) => (typeof cell === "number" ? figure(cell) : cell)),
  );
  const widths = header.map((_, column) =>
    Math.max(...cells.map((row) => row[column]?.length ?? 0)),
  );
  cells.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  const lines = cells.map(
    (row) => `| ${widths.map((width, column) => (row[column] ?? "").padEnd(width)).join(" | ")} |`,
  );
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}

/** The processor and the runtime. */
export function machine(): string {
  return `${cpus()[0]?.model ?? process.arch}, Node ${process.versions.node}`;
}
