/** Opens files as a sea, one drop at a time, and keeps a way back to the sea before. */
import type GUI from "lil-gui";
import { buoyConfig, type OceanConfigInput } from "spectral-ocean";
import { configIn } from "./files.js";
import { clearWarnings, offerWayBack, say, sayError } from "./page.js";
import { type Records, readRecords, readsAtOnePlace, recordTitle, showRecords } from "./records.js";
import { LIVE } from "./state.js";
import type { Viewer } from "./viewer.js";

export class Opener {
  readonly #viewer: Viewer;
  readonly #folder: GUI;
  /** The records that the running sea came from, if it came from any. */
  #records: Records | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** @param folder Takes the controls that choose a record. */
  constructor(viewer: Viewer, folder: GUI) {
    this.#viewer = viewer;
    this.#folder = folder;
    viewer.addEventListener("preset", () => this.#settle("", undefined));
  }

  open(files: readonly File[]): void {
    this.#inTurn(async () => {
      say(`Reading ${files[0].name}…`, "busy");
      const config = await configIn(files);
      if (config !== undefined) return this.#load(config, `Opened ${files[0].name}.`);
      const records = await readRecords(files).catch(async (error) => {
        if (error instanceof RangeError && (await readsAtOnePlace(files)))
          this.#show({ files, all: [] });
        throw error;
      });
      await this.#loadRecord(records);
    });
  }

  #inTurn(task: () => Promise<void>): void {
    this.#queue = this.#queue.then(clearWarnings).then(task).catch(sayError);
  }

  #show(records: Records | undefined): void {
    showRecords(this.#folder, records, (read) =>
      this.#inTurn(async () => {
        try {
          say("Reading…", "busy");
          await this.#loadRecord(await read());
        } finally {
          // After a failure the lists go back to the record that is drawn.
          if (records?.shown) this.#show(this.#records);
        }
      }),
    );
  }

  /** A record is drawn with the running sea's resolution and looks. */
  async #loadRecord(records: Records): Promise<void> {
    if (!records.shown) return;
    const { resolution, surface } = this.#viewer.ocean.getConfig();
    const config = { ...LIVE, resolution, surface, ...buoyConfig(records.shown, { resolution }) };
    await this.#load(config, recordTitle(records, records.shown), records);
  }

  async #load(config: OceanConfigInput, title: string, records?: Records): Promise<void> {
    const [before, recordsBefore] = [this.#viewer.state, this.#records];
    if (!(await this.#viewer.load(config))) return;
    this.#settle(title, records);
    offerWayBack(() =>
      this.#inTurn(async () => {
        if (!(await this.#viewer.load(before.config, before.time))) return;
        this.#viewer.restoreView(before);
        this.#settle("", recordsBefore);
        offerWayBack();
      }),
    );
  }

  #settle(title: string, records: Records | undefined): void {
    say(title);
    this.#records = records;
    this.#show(records);
  }
}
