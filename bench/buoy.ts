/** Reading and summing hourly directional records: ten years should take ten times one year. */
import { readBuoy, recordStatistics } from "../src/index.js";
import { machine, printTable, race } from "./timing.js";

const FREQUENCIES = Array.from({ length: 47 }, (_, n) => 0.02 + 0.01 * n);
const HOURS_A_YEAR = 8760;

/** A station's five historical files. */
function station(years: number) {
  const header = `#YY  MM DD hh mm ${FREQUENCIES.map((f) => f.toFixed(4)).join(" ")}`;
  return [..."wdijk"].map((letter) => {
    const rows = Array.from({ length: years * HOURS_A_YEAR }, (_, hour) => {
      const time = new Date(Date.UTC(2010, 0, 1, hour)).toISOString().slice(0, 16);
      const values = FREQUENCIES.map((_, n) => (7 * hour + 13 * n) % 100);
      const words = values.map((value) => (letter === "w" ? (value / 50).toFixed(2) : `${value}`));
      return time.replace(/\D/g, " ") + words.map((word) => word.padStart(7)).join("");
    });
    return { name: `99901${letter}2010.txt`, text: `${[header, ...rows].join("\n")}\n` };
  });
}

/** Timed by the processor's clock, which other programs disturb less than the wall's. */
function reading(years: number) {
  const files = station(years);
  const selfTimed = () => {
    const start = process.cpuUsage();
    readBuoy(files).map(recordStatistics);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  };
  return { selfTimed, megabytes: files.reduce((sum, { text }) => sum + text.length / 1e6, 0) };
}

const [one, ten] = [1, 10].map(reading);
const ms = race({ one, ten }, { rounds: 2, burst: 1 });
printTable(
  `Five NDBC files of hourly records, read and summed (${machine()})`,
  ["years", "MB", "CPU s", "times one year"],
  [
    [1, one.megabytes, ms.one / 1000, 1],
    [10, ten.megabytes, ms.ten / 1000, ms.ten / ms.one],
  ],
);
