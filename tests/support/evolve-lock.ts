// Memory Evolve's lock: a folder is locked while `.memory.lock` exists in it and names a live process.
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "./wait.ts";

const UNNAMED_HOLDER_MS = 10_000;

function failedWith(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException).code === code;
}

function isAbandoned(lock: string): boolean {
  try {
    const pid = /"pid":\s*(\d+)/.exec(readFileSync(lock, "utf8"))?.[1];
    if (pid === undefined) return Date.now() - statSync(lock).mtimeMs > UNNAMED_HOLDER_MS;
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return failedWith(error, "ESRCH");
  }
}

function tryLock(lock: string): boolean {
  try {
    writeFileSync(lock, JSON.stringify({ pid: process.pid, at: Date.now() }), { flag: "wx" });
    return true;
  } catch (error) {
    if (!failedWith(error, "EEXIST")) throw error;
    if (isAbandoned(lock)) rmSync(lock, { force: true });
    return false;
  }
}

/** Holds the lock of `folder` during `work`, with the owner's own retry interval and patience. */
export async function withEvolveLock<T>(folder: string, work: () => T | Promise<T>): Promise<T> {
  const lock = join(folder, ".memory.lock");
  mkdirSync(folder, { recursive: true });
  await until(lock, () => tryLock(lock), { every: 25, timeout: 5000 });
  try {
    return await work();
  } finally {
    rmSync(lock, { force: true });
  }
}
