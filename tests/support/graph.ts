// Graph files for tests, in the shapes of the MCP memory server.
import { emptyHome, type Home } from "./home.ts";
import { GRAPH, jsonLines } from "./layout.ts";

export function entity(name: string, entityType: string, ...observations: string[]) {
  return { name, entityType, observations };
}

export function relation(from: string, relationType: string, to: string) {
  return { from, to, relationType };
}

export interface Graph {
  entities: ReturnType<typeof entity>[];
  relations: ReturnType<typeof relation>[];
}

export const POTTERY: Graph = {
  entities: [
    entity("Kiln", "oven", "gas fired"),
    entity("Jug", "pot", "tall"),
    entity("Pitcher", "pot", "chipped"),
  ],
  relations: [relation("Jug", "in", "Kiln"), relation("Kiln", "fired", "Pitcher")],
};

/** A home with a graph as that server saves it: without a final newline. */
export function graphHome({ entities, relations }: Graph = POTTERY): Home {
  const home = emptyHome();
  const typed = (type: string, records: object[]) => records.map((record) => ({ type, ...record }));
  home.write(GRAPH, jsonLines([...typed("entity", entities), ...typed("relation", relations)]).trimEnd());
  return home;
}

export function graphIn(home: Home, path = GRAPH): Graph {
  const records = home
    .read(path)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line) as { type: string });
  const all = (wanted: string) => records.flatMap(({ type, ...record }) => (type === wanted ? record : []));
  return { entities: all("entity"), relations: all("relation") } as Graph;
}
