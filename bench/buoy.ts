/** Reading and summing hourly directional records: ten years should take ten times one year. */
import { readBuoy, recordStatistics } from "../src/index.js";
import { machine, printTable, shortest } from "./timing.js";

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

const rows: number[][] = [];
for (const years of [1, 10]) {
  const files = station(years);
  const time = await shortest(async () => readBuoy(files).map(recordStatistics), 3);
  const megabytes = files.reduce((sum, { text }) => sum + text.length / 1e6, 0);
  rows.push([years, megabytes, time / 1000, time / 1000 / (rows[0]?.[2] ?? time / 1000)]);
}
printTable(
  `Five NDBC files of hourly records, read and summed (${machine()})`,
  ["years", "MB", "s", "times one year"],
  rows,
);
