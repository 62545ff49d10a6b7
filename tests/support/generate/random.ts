import { createHash } from "node:crypto";

/** Repeatable choices: the numbers are SHAKE256 output for the seed, a block at a time. */
export class Random {
  #block = Buffer.alloc(0);
  #blocks = 0;
  #offset = 0;

  constructor(private readonly seed: number) {}

  /** At least 0 and below 1. */
  next(): number {
    if (this.#offset === this.#block.length) {
      const hash = createHash("shake256", { outputLength: 1 << 16 });
      this.#block = hash.update(`${this.seed}/${this.#blocks++}`).digest();
      this.#offset = 0;
    }
    this.#offset += 4;
    return this.#block.readUInt32LE(this.#offset - 4) / 2 ** 32;
  }

  /** Both ends included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(options: readonly T[]): T {
    return options[this.between(0, options.length - 1)] as T;
  }

  /** Picks by Zipf's law, as words are used: the first options often, the last hardly ever. */
  pickByRank<T>(options: readonly T[]): T {
    return options[Math.floor(2 * (options.length / 2 + 1) ** this.next()) - 2] as T;
  }

  hex(): string {
    return this.between(0, 0xffff_ffff).toString(16).padStart(8, "0");
  }
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The size of one part when `total` is split as evenly as can be. */
export function portion(total: number, parts: number, index: number): number {
  return Math.floor(((index + 1) * total) / parts) - Math.floor((index * total) / parts);
}
