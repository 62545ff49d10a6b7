// What a program and its children use, read from Linux's /proc.
import type { ChildProcess } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { until } from "../support/wait.ts";

const TICKS_PER_SECOND = 100;
/** WebKit draws again some two seconds after a page has painted, so a shorter pause proves nothing. */
const QUIET_MS = 3000;

/** Empty if the process has just ended. */
function read(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

/** The process group that `leader` heads. */
function family(leader: ChildProcess): { pid: string; ticks: number }[] {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      const stat = read(pid, "stat");
      const [, , group, ...rest] = stat.slice(stat.lastIndexOf(") ") + 2).split(" ");
      return Number(group) === leader.pid ? [{ pid, ticks: Number(rest[8]) + Number(rest[9]) }] : [];
    });
}

export function cpuSeconds(leader: ChildProcess): number {
  return family(leader).reduce((sum, { ticks }) => sum + ticks, 0) / TICKS_PER_SECOND;
}

/** Proportional set size, which counts a shared page once. */
export function megabytes(leader: ChildProcess): number {
  const kibibytes = (pid: string) => Number(/^Pss:\s+(\d+)/m.exec(read(pid, "smaps_rollup"))?.[1] ?? 0);
  return (family(leader).reduce((sum, { pid }) => sum + kibibytes(pid), 0) * 1024) / 1e6;
}

/** Waits until work in the background, such as reading every store, has ended. */
export async function settled(leader: ChildProcess): Promise<void> {
  let busy = { at: performance.now(), used: cpuSeconds(leader) };
  const quiet = () => {
    const used = cpuSeconds(leader);
    if (used - busy.used > 2.5 / TICKS_PER_SECOND) busy = { at: performance.now(), used };
    return performance.now() - busy.at > QUIET_MS;
  };
  await until("the app to go quiet", quiet, { every: 250, timeout: 300_000 });
}
