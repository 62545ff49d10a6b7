import type { GraphRow } from "@/api/bindings";

const COLOURS = 10;

/** The commonest types get a colour each, dealt by name so that a change in their counts moves none. */
export function colouring({ entity_types }: GraphRow): (type: string | null) => string {
  const coloured = entity_types
    .slice(0, COLOURS)
    .map(([type]) => type)
    .sort();
  return (type) => `--series-${type === null ? 0 : coloured.indexOf(type) + 1}`;
}
