/** The records of buoy or model files: which one is shown, and the controls that choose another. */
import type GUI from "lil-gui";
import { type BuoyRecord, readSpectra, recordAt } from "spectral-ocean";
import { warn } from "./page.js";

/** Files, the records that were read from them, and the one that is shown. */
export interface Records {
  readonly files: readonly File[];
  readonly all: readonly BuoyRecord[];
  readonly shown?: BuoyRecord;
}

/** A longer list is no way to choose a place. */
const MOST_PLACES = 2000;

const h5wasm = () => import("h5wasm");

const locationOf = (record: BuoyRecord) => record.location ?? 1;

/** The latest record of the first place that has waves in it. A model's first point is often dry. */
function firstShown(all: readonly BuoyRecord[]): BuoyRecord {
  const wet = all.filter(({ density }) => density);
  return recordAt(wet.length > 0 ? wet : all);
}

/** Whether files that could not be read whole can be read at one position, as too large a grid can. */
export function readsAtOnePlace(files: readonly File[]): Promise<boolean> {
  const anywhere = { latitude: 0, longitude: 0 };
  return readSpectra(files, { near: anywhere, onWarning() {}, h5wasm }).then(
    () => true,
    () => false,
  );
}

/** @param near Reads only the place nearest a position, written as "latitude, longitude". */
export async function readRecords(files: readonly File[], near?: string): Promise<Records> {
  const [latitude, longitude] =
    near
      ?.trim()
      .split(/[\s,]+/)
      .map(Number) ?? [];
  const all = await readSpectra(files, {
    ...(near && { near: { latitude, longitude } }),
    onWarning: warn,
    h5wasm,
  });
  return { files, all, shown: firstShown(all) };
}

const angle = (degrees: number, positive: string, negative: string) =>
  `${Math.abs(degrees)}° ${degrees < 0 ? negative : positive}`;

function placeName({ location, station, latitude, longitude }: BuoyRecord): string {
  const position =
    latitude !== undefined &&
    longitude !== undefined &&
    `${angle(latitude, "N", "S")} ${angle(longitude, "E", "W")}`;
  return [location && `location ${location}`, station && `station ${station}`, position]
    .filter(Boolean)
    .join(", ");
}

/** Such as "41010.data_spec: station 41010, 2020-06-08T03:50:00Z". */
export function recordTitle({ files, all }: Records, record: BuoyRecord): string {
  const places = new Set(all.map(locationOf)).size;
  const which = [placeName(record), record.time ?? "stationary"].filter(Boolean).join(", ");
  const more = places > 1 ? `. It has ${places} places: choose one under Record.` : "";
  return `${files[0].name}: ${which}${more}`;
}

/** Each place's record at the time that is shown, or else its latest, by the place's name. */
function placeChoices(all: readonly BuoyRecord[], shown: BuoyRecord): [string, BuoyRecord][] {
  const places: BuoyRecord[][] = [];
  for (const record of all) {
    places[locationOf(record)] ??= [];
    places[locationOf(record)].push(record);
  }
  return Object.values(places).map((here) => {
    const record = here.find(({ time }) => time === shown.time) ?? recordAt(here);
    return [placeName(record), record];
  });
}

/**
 * Fills the folder, or hides it if there are no records.
 *
 * @param open Is given each choice that is made there, still to be read.
 */
export function showRecords(
  folder: GUI,
  records: Records | undefined,
  open: (read: () => Promise<Records> | Records) => void,
): void {
  for (const controller of [...folder.controllers]) controller.destroy();
  folder.show(records !== undefined);
  if (!records) return;
  const { files, all, shown } = records;
  const addList = (label: string, choices: [string, BuoyRecord][]) => {
    const named = choices.map(([name, each]) => [each.density ? name : `${name} (no data)`, each]);
    folder
      .add({ [label]: shown }, label, Object.fromEntries(named))
      .onChange((record: BuoyRecord) => open(() => ({ files, all, shown: record })));
  };
  if (shown) {
    const places = placeChoices(all, shown);
    if (placeName(shown) && places.length <= MOST_PLACES) addList("place", places);
    const here = all.filter((each) => locationOf(each) === locationOf(shown));
    if (shown.time)
      addList(
        "time (UTC)",
        here.map((each) => [each.time as string, each]),
      );
  }
  if (!shown || (shown.location && shown.latitude !== undefined)) {
    folder
      .add({ near: "" }, "near")
      .name("near (lat, lon)")
      .onFinishChange((near: string) => open(() => readRecords(files, near)));
  }
}
