import { suggestion } from "../support/generate/evolve.ts";
import { Prose } from "../support/generate/prose.ts";
import { Random, times } from "../support/generate/random.ts";
import { jsonLines, QUEUE } from "../support/layout.ts";
import type { Trial } from "./row.ts";

export interface Queued {
  cwd: string;
  content: string;
}

/** Gives a function that queues new suggestions as an agent would, and returns them. */
export function suggester({ home, seed }: Trial): (count: number) => Queued[] {
  const prose = new Prose(new Random(-seed - 1), 14, new Date());
  const lines = home.read(QUEUE).trimEnd().split("\n");
  const projects = lines.map((line) => (JSON.parse(line) as Queued).cwd);
  return (count) => {
    const added = times(count, () => suggestion(prose, prose.random.pick(projects)));
    home.replace(QUEUE, home.read(QUEUE) + jsonLines(added));
    return added;
  };
}
