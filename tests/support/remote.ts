import { execFileSync } from "node:child_process";
import { temporaryFolder } from "./temporary.ts";

/** A bare git repository for homes to sync through. */
export function emptyRemote(): string {
  const remote = temporaryFolder("remote");
  execFileSync("git", ["init", "--quiet", "--bare", remote]);
  return remote;
}
