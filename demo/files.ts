/** Files that are dropped or chosen, and the one that is saved. */
import {
  type BuoyFile,
  buoyConfig,
  type OceanConfig,
  type OceanConfigInput,
  readBuoy,
  recordAt,
} from "spectral-ocean";
import { element } from "./page.js";
import { LIVE } from "./state.js";

/** A sea from files, and a line that says what it is. */
export interface Loaded {
  readonly config: OceanConfigInput;
  readonly title: string;
}

async function readText(file: File): Promise<BuoyFile> {
  // Browsers unpack downloads without renaming them, so the extension cannot be trusted.
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const packed = first === 0x1f && second === 0x8b;
  const stream = packed
    ? file.stream().pipeThrough(new DecompressionStream("gzip"))
    : file.stream();
  try {
    return { name: file.name, text: await new Response(stream).text() };
  } catch (cause) {
    throw new Error(`${file.name} is cut off, or is no file.`, { cause });
  }
}

/**
 * One `.json` file is a whole configuration. Anything else is one station's buoy files, whose
 * latest record is drawn with the running sea's resolution and looks.
 */
export async function loadFiles(files: readonly File[], running: OceanConfig): Promise<Loaded> {
  const texts = await Promise.all(files.map(readText));
  const json = texts.find(({ name }) => /\.json$/i.test(name));
  if (!json) {
    const record = recordAt(readBuoy(texts));
    const { resolution, surface } = running;
    return {
      config: { ...LIVE, resolution, surface, ...buoyConfig(record, { resolution }) },
      title: `The record of ${record.time ?? texts[0].name}`,
    };
  }
  if (texts.length > 1) throw new Error(`${json.name} is a configuration: drop it alone.`);
  try {
    return { config: JSON.parse(json.text), title: json.name };
  } catch (cause) {
    throw new Error(`${json.name} is not JSON: ${(cause as Error).message}`);
  }
}

/** Calls back with the files that are dropped on the page, or chosen in its file dialog. */
export function onFiles(take: (files: File[]) => void): void {
  const input = element<HTMLInputElement>("files");
  const offer = (files?: FileList | null) => files?.length && take([...files]);
  input.addEventListener("change", () => {
    offer(input.files);
    input.value = ""; // So that the same file can be chosen again, once it is edited.
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    offer(event.dataTransfer?.files);
  });
}

export function saveConfig(config: OceanConfig): void {
  const href = `data:application/json,${encodeURIComponent(JSON.stringify(config, null, 2))}`;
  Object.assign(document.createElement("a"), { href, download: "sea.json" }).click();
}
