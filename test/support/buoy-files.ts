/** Small files in NDBC's and SWAN's layouts, with figures that can be summed by hand. */

const HEADER = "#YY  MM DD hh mm  .1000  .2000  .4000";

export function historical(letter, rows, year = 2021) {
  const lines = rows.map(
    (row, hour) =>
      `${year} 03 04 0${hour} 40${row.map((word) => String(word).padStart(7)).join("")}`,
  );
  return { name: `99901${letter}${year}.txt`, text: `${[HEADER, ...lines].join("\n")}\n` };
}

/** The bins are 0.1, 0.15 and 0.2 Hz wide, so the first record has m0 = 1 m². */
export const HISTORICAL = [
  historical("w", [
    ["2.00", "4.00", "1.00"],
    ["999.00", "999.00", "999.00"],
    ["8.00", "0.00", "1.00"],
  ]),
  historical("d", [
    [270, 270, 270],
    [999, 999, 999],
    [0, 999, 90],
  ]),
  historical("i", [
    [265, 270, 280],
    [999, 999, 999],
    [0, 999, 90],
  ]),
  historical("j", [
    [80, 80, 80],
    [999, 999, 999],
    [25, 999, 100],
  ]),
  historical("k", [
    [50, 50, 50],
    [999, 999, 999],
    [10, 999, 90],
  ]),
];

function realtime(extension, label, values, lead = "") {
  const pairs = values.map((value, at) => `${value} (${["0.100", "0.200", "0.400"][at]})`);
  return {
    name: `99901.${extension}`,
    text: `#YY  MM DD hh mm ${label}_1 (freq_1) ... >\n2021 03 04 00 40 ${lead}${pairs.join(" ")} \n`,
  };
}

/** The first historical record again. */
export const REALTIME = [
  realtime("data_spec", "Sep_Freq  < spec", ["2.000", "4.000", "1.000"], "9.999 "),
  realtime("swdir", "alpha1", ["270.0", "270.0", "270.0"]),
  realtime("swdir2", "alpha2", ["265.0", "270.0", "280.0"]),
  realtime("swr1", "r1", ["0.80", "0.80", "0.80"]),
  realtime("swr2", "r2", ["0.50", "0.50", "0.50"]),
];

const counted = (values) => [`${values.length}   number of entries`, ...values];

/** A SWAN file on the same frequencies: two-dimensional if it has `directions`. */
export function swan(
  body,
  { directions, convention = "NDIR", locations = 1, timed, density = "VaDens" } = {},
) {
  const level = [density, "unit", "-0.9900E+02   exception value"];
  const lines = [
    "SWAN   1     Swan standard spectral file, version",
    "$   a comment",
    ...(timed ? ["TIME", "1"] : []),
    "LOCATIONS",
    ...counted(Array(locations).fill("0.0 0.0")),
    "AFREQ",
    ...counted([0.1, 0.2, 0.4]),
    ...(directions
      ? [convention, ...counted(directions), "QUANT", 1, ...level]
      : ["QUANT", 3, ...level, convention, "degr", -999, "DSPRDEGR", "degr", -9]),
    ...body,
  ];
  return { name: "run.spec", text: `${lines.join("\n")}\n` };
}

/** A two-dimensional spectrum of the first record's densities, shared out over 90° bins. */
export function swanBlock(shares) {
  const row = (density) =>
    shares.map((share) => String(density * share * 100).padStart(6)).join("");
  return ["FACTOR", (0.01 / 90).toExponential(15), ...[2, 4, 1].map(row)];
}
