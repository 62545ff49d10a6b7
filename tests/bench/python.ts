import { execFileSync } from "node:child_process";

/** The interpreter itself. A version manager's `python3` is a script that takes longer than the peer does. */
export function python(): string {
  return execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).trim();
}
