import type { Home } from "../support/home.ts";
import type { Shape } from "./homes.ts";

/** One line of the table, for one size of home. */
export interface Row {
  work: string;
  value: number;
  unit: "ms" | "MB" | "% of a core";
  peer?: { name: string; value: number };
  target?: Target;
}

export interface Target {
  text: string;
  isMet(value: number, peer: number): boolean;
  needsPeer?: true;
}

export interface Trial {
  /** Fresh for each group, with Memtend's first snapshot already taken. */
  home: Home;
  size: Shape;
  seed: number;
  runs: number;
  idleSeconds: number;
  /** A checkout of Memory Evolve. */
  evolve: string | undefined;
  /** A checkout of Engramory. */
  engramory: string | undefined;
  /** The program of the PyPI package agentsview. */
  agentsview: string | undefined;
}

export type Group = (trial: Trial) => Row[] | Promise<Row[]>;

/** Times in milliseconds that have neither peer nor target. */
export const plain = (figures: Record<string, number>): Row[] =>
  Object.entries(figures).map(([work, value]) => ({ work, value, unit: "ms" }));

export const under = (limit: number): Target => ({ text: `under ${limit}`, isMet: (value) => value < limit });

export const timesFaster = (factor: number): Target => ({
  text: `${factor}× faster`,
  isMet: (value, peer) => value * factor <= peer,
  needsPeer: true,
});

export const atMostTimes = (factor: number): Target => ({
  text: `at most ${factor}×`,
  isMet: (value, peer) => value <= peer * factor,
  needsPeer: true,
});

export const atMostMore = (extra: number): Target => ({
  text: `at most +${extra}`,
  isMet: (value, peer) => value <= peer + extra,
  needsPeer: true,
});
