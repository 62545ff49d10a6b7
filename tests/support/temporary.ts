import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

let parent: string | undefined;

/** A new folder, by its real path, that is removed when this process ends. */
export function temporaryFolder(prefix: string): string {
  if (parent === undefined) {
    const made = realpathSync.native(mkdtempSync(join(tmpdir(), "memtend-")));
    process.on("exit", () => rmSync(made, { recursive: true, force: true, maxRetries: 3 }));
    parent = made;
  }
  return mkdtempSync(join(parent, `${prefix}-`));
}
