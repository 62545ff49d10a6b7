import { jsonLines } from "../layout.ts";
import type { Prose } from "./prose.ts";
import { times } from "./random.ts";

const KINDS = ["person", "project", "tool", "service", "concept"];
const VERBS = ["uses", "owns", "depends_on", "works_on"];

/** A graph with a few hubs, as the MCP memory server saves it: without a final newline. */
export function graph(prose: Prose, size: number): string {
  const { random } = prose;
  const names = times(size, () => prose.slug() + prose.sometimes(0.2, "服务"));
  const entities = names.map((name) => ({
    type: "entity",
    name,
    entityType: random.pick(KINDS),
    observations: times(random.between(1, 6), () => prose.line(5, 16)),
  }));
  const relations = names.slice(1).flatMap((from, earlier) => {
    const ends = times(random.between(1, 2), () => names[Math.floor((earlier + 1) * random.next() ** 3)]);
    return [...new Set(ends)].map((to) => ({ type: "relation", from, to, relationType: random.pick(VERBS) }));
  });
  return jsonLines([...entities, ...relations]).trimEnd();
}
