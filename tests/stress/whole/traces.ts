// All the text in Memtend's own files and on the remote, read without Memtend.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { HISTORY } from "../../commands/steps.ts";
import type { Home } from "../../support/index.ts";

function output(program: string, args: string[], input?: Buffer): string {
  return execFileSync(program, args, { input, encoding: "utf8", maxBuffer: Infinity });
}

/** A database's rows, with its compressed values unpacked. */
function rowsOf(database: string): string {
  const dump = output("sqlite3", [database, ".dump"]);
  const frames = [...dump.matchAll(/X'(28b52ffd\w*)'/gi)].map(([, hex = ""]) => Buffer.from(hex, "hex"));
  return frames.length > 0 ? dump + output("zstd", ["-dcq"], Buffer.concat(frames)) : dump;
}

/** Raw bytes too, since a database's free pages and its log are in no row. */
function textsIn(folder: string): string {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const files = names.map((name) => join(folder, name)).filter((path) => statSync(path).isFile());
  const raw = files.map((file) => readFileSync(file, "latin1"));
  return [...raw, ...files.filter((file) => file.endsWith(".sqlite")).map(rowsOf)].join("\n");
}

const dataOf = (home: Home) => dirname(home.path(HISTORY));
const git = (repository: string, ...args: string[]) => output("git", ["--git-dir", repository, ...args]);

export const ownFiles = (home: Home) => textsIn(dataOf(home));
export const caches = (home: Home) => textsIn(join(dataOf(home), "cache"));
export const keptTurns = (home: Home) => output("sqlite3", [home.path(HISTORY), "SELECT record FROM origin"]);
export const clone = (home: Home) =>
  git(join(dataOf(home), "sync/clone"), "cat-file", "--batch-all-objects", "--batch");

export const tipOf = (remote: string) => git(remote, "rev-parse", "memtend").trim();
export const newestFiles = (remote: string) => git(remote, "grep", "", "memtend");

/** The lines that the commits after `since` have added. */
export function sentSince(remote: string, since: string): string {
  const lines = git(remote, "log", "--patch", `${since}..memtend`).split("\n");
  return lines.filter((line) => line.startsWith("+")).join("\n");
}
