import { join } from "node:path";
import { start, succeeded } from "./command.ts";
import type { Home } from "./home.ts";

export interface WriterJob {
  /** A track, or the queue if its name ends in `.jsonl`. */
  file: string;
  /** Whole entries or queue lines, each appended under a lock of its own. */
  entries: string[];
  /** Queue lines to take out, one after each append, as another reviewer would. */
  remove?: string[];
  pauseMs?: number;
}

/** Writes from another process as Memory Evolve does. Resolves when all is written; rejects if a write fails. */
export async function writeAsEvolve(home: Home, job: WriterJob): Promise<void> {
  const args = ["--import", import.meta.resolve("tsx"), join(import.meta.dirname, "writer-process.ts")];
  const input = JSON.stringify({ ...job, file: home.path(job.file) });
  succeeded(await start(process.execPath, args, home.root, { input }).ended);
}
