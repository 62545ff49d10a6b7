import { inWindow } from "../apps.ts";
import { medians } from "../measure.ts";
import { under, type Group } from "../row.ts";

/** What the Graph screen asks of the core, timed in the page. */
const USE_GRAPH = `
  const call = (name, input) => window.__TAURI_INTERNALS__.invoke("call", { name, input });
  const timed = async (work) => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  const [{ id: store }] = await call("graphs", null);
  const [{ title: name }] = (await call("graph_entities", { store, limit: 1 })).rows;
  const observations = [{ entityName: name, contents: ["Benchmark run " + args[0]] }];
  return {
    "Graph: search the entities": await timed(() => call("graph_entities", { store, text: "e", limit: 160 })),
    "Graph: open the largest hub": await timed(() => Promise.all([
      call("graph_entity", { store, name, relations: 25 }),
      call("graph_picture", { store, focus: name, expanded: [] }),
    ])),
    "Graph: add an observation": await timed(() => call("graph_act", { store, change: { change: "add_observations", observations } })),
  };`;

export const graph: Group = (trial) =>
  inWindow(trial.home, async (page) => {
    const figures = await medians(trial.runs, (run) => page.evaluate<Record<string, number>>(USE_GRAPH, run));
    return Object.entries(figures).map(([work, value]) => ({ work, value, unit: "ms", target: under(100) }));
  });
