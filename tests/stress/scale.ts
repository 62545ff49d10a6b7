// The suite's two forms: a quick one, and with MEMTEND_STRESS=full the counts that docs/ reports.
import assert from "node:assert/strict";
import { Random } from "../support/index.ts";

export const FULL = process.env.MEMTEND_STRESS === "full";

export function sized(quick: number, full: number): number {
  return FULL ? full : quick;
}

export function seeded(): Random {
  return new Random(Number(process.env.MEMTEND_SEED ?? 1));
}

/** Fails unless `found` holds each of `expected` exactly once. Gives the figures to report. */
export function eachOnce(found: string[], expected: string[]): string {
  const counts = new Map<string, number>();
  for (const text of found) counts.set(text, (counts.get(text) ?? 0) + 1);
  const lost = expected.filter((text) => !counts.has(text));
  const doubled = expected.filter((text) => (counts.get(text) ?? 0) > 1);
  assert.deepEqual({ lost, doubled }, { lost: [], doubled: [] });
  return `${lost.length} of ${expected.length} lost, ${doubled.length} doubled`;
}
