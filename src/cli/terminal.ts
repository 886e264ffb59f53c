/** Where a command's words and its verdict go, so that tests can run commands in process. */
import type { Command } from "commander";

export interface Terminal {
  /** Writes a result, and a line break, to standard output. */
  print(text: string): void;
  /** Writes progress, a warning or an error, and a line break, to standard error. */
  note(text: string): void;
  /** Records that a gate failed, for exit status 1. To exit with status 2, throw an error. */
  fail(): void;
}

/** Adds one subcommand to the program. */
export type AddCommand = (program: Command, terminal: Terminal) => void;
