import { join, resolve } from "node:path";

export type Profile = "debug" | "release";

export const REPOSITORY = resolve(import.meta.dirname, "../..");

/** Where cargo puts a program, such as `memtend`, `memtend-desktop` or `examples/empty`. */
export function binary(name: string, profile: Profile = "debug"): string {
  return join(resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target"), profile, name);
}
