export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

export function p95(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * 0.95) - 1] ?? NaN;
}

export function milliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * The median of each figure that `run` gives, after one run to warm up. Taking ours and the peer's figure in
 * the same run spreads the machine's noise over both.
 */
export async function medians<Name extends string>(
  runs: number,
  run: (index: number) => Record<Name, number> | Promise<Record<Name, number>>,
): Promise<Record<Name, number>> {
  const names = Object.keys(await run(0)) as Name[];
  const samples: Record<Name, number>[] = [];
  for (let index = 1; index <= runs; index++) samples.push(await run(index));
  const entries = names.map((name) => [name, median(samples.map((sample) => sample[name]))]);
  return Object.fromEntries(entries) as Record<Name, number>;
}
