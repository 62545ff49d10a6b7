// The other end of `writeAsEvolve`: takes its job on standard input.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { withEvolveLock } from "./evolve-lock.ts";
import { joinEntries, parseEntries } from "./layout.ts";
import type { WriterJob } from "./writer.ts";

const { file, entries, remove = [], pauseMs = 1 } = (await json(process.stdin)) as WriterJob;

function changed(text: string, entry: string, removed: string | undefined): string {
  if (!file.endsWith(".jsonl")) return joinEntries([...parseEntries(text), entry]);
  const kept = text.split("\n").filter((line) => line !== "" && line !== removed);
  return `${[...kept, entry].join("\n")}\n`;
}

for (const [i, entry] of entries.entries()) {
  await withEvolveLock(dirname(file), () => {
    const temporary = `${file}.tmp.${process.pid}`;
    writeFileSync(temporary, changed(existsSync(file) ? readFileSync(file, "utf8") : "", entry, remove[i]));
    renameSync(temporary, file);
  });
  await sleep(pauseMs);
}
