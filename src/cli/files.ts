/** The command's file access: errors that name the file, and output that is never half-written. */
import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";

type File = readonly [path: string, contents: string | Uint8Array];

/** The contents of files to write, by path. */
export type Files = Iterable<File> | AsyncIterable<File>;

/**
 * Reads a file.
 *
 * @param limit The most bytes to accept. A larger file is refused before it is read.
 */
export function readBytes(path: string, limit: number): Uint8Array {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error(`${path} does not exist`);
  if (stats.isDirectory()) throw new Error(`${path} is a folder, not a file`);
  if (stats.size > limit) {
    throw new RangeError(`${path} has ${stats.size} bytes, over the limit of ${limit}`);
  }
  return readFileSync(path);
}

/** Reads a UTF-8 JSON file of at most 64 MiB, with or without a byte-order mark. */
export function readJson(path: string): unknown {
  const text = new TextDecoder().decode(readBytes(path, 64 * 2 ** 20));
  try {
    return JSON.parse(text);
  } catch (error) {
    const reason = (error as Error).message
      .replace(/\s+/g, " ")
      .replace(/(in JSON )?at position (\d+).*/, (_, __, at) => {
        return `on line ${text.slice(0, Number(at)).split("\n").length}`;
      });
    throw new SyntaxError(`${path} is not valid JSON: ${reason}`);
  }
}

/** Makes a file's folder, and returns the highest one that was new. */
function makeFolder(path: string): string | undefined {
  try {
    return mkdirSync(dirname(resolve(path)), { recursive: true });
  } catch (error) {
    if (!["EEXIST", "ENOTDIR"].includes((error as { code: string }).code)) throw error;
    throw new Error(`cannot make the folder ${dirname(path)}: a file is in the way`);
  }
}

/**
 * Writes all of the files or none: each goes to a temporary name, and they are renamed once the
 * last is complete. Folders are made as needed, and other files in them are left alone.
 */
export async function writeFiles(files: Files): Promise<void> {
  const staged = new Map<string, string>();
  const madeFolders: string[] = [];
  try {
    for await (const [path, contents] of files) {
      if (existsSync(path) && statSync(path).isDirectory()) {
        throw new Error(`cannot write ${path}: it is a folder`);
      }
      if (staged.has(resolve(path))) {
        throw new Error(`two outputs both name ${path}: give each its own file`);
      }
      const made = makeFolder(path);
      if (made) madeFolders.push(made);
      const temporary = `${path}.${process.pid}.partial`;
      staged.set(resolve(path), temporary);
      writeFileSync(temporary, contents);
    }
  } catch (error) {
    for (const path of [...staged.values(), ...madeFolders]) {
      rmSync(path, { recursive: true, force: true });
    }
    throw error;
  }
  for (const [path, temporary] of staged) renameSync(temporary, path);
}
