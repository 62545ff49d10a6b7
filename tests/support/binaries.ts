import { join, resolve } from "node:path";

export type Profile = "debug" | "release";

/** The full stress suite wants release builds: `MEMTEND_PROFILE=release`. */
export const TESTED: Profile = process.env.MEMTEND_PROFILE === "release" ? "release" : "debug";

export const REPOSITORY = resolve(import.meta.dirname, "../..");

const SUFFIX = process.platform === "win32" ? ".exe" : "";

/** Where cargo puts a program, such as `memtend`, `memtend-desktop` or `examples/empty`. */
export function binary(name: string, profile: Profile = TESTED): string {
  return join(resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target"), profile, name + SUFFIX);
}
