import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Agent } from "../../mcp/client.ts";
import { GRAPH } from "../../support/index.ts";
import { median, medians, timed } from "../measure.ts";
import { atMostTimes, timesFaster, type Group, type Row } from "../row.ts";

const RARE = "xylographer";
const COPY = "reference.jsonl";

async function repeated(count: number, work: (nth: number) => Promise<unknown>): Promise<number> {
  const samples = [];
  for (let nth = 0; nth < count; nth++) samples.push(await timed(() => work(nth)));
  return median(samples);
}

/** One life of a server, from its start to its peak of resident memory. */
async function life(launch: () => Promise<Agent>, run: number) {
  const began = performance.now();
  const agent = await launch();
  const search = async () => assert.match(await agent.say("search_nodes", { query: RARE }), /Rare/);
  await search();
  const figures = {
    start: performance.now() - began,
    search: await repeated(15, search),
    add: await repeated(7, (nth) =>
      agent.say("add_observations", {
        observations: [{ entityName: "Rare", contents: [`seen ${run}.${nth}`] }],
      }),
    ),
    peak:
      (Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${agent.pid}/status`, "utf8"))?.[1]) * 1024) / 1e6,
  };
  await agent.client.close();
  return figures;
}

export const mcp: Group = async ({ home, runs }) => {
  home.append(
    GRAPH,
    `\n${JSON.stringify({ type: "entity", name: "Rare", entityType: "person", observations: [RARE] })}`,
  );
  home.write(COPY, home.read(GRAPH));
  home.memtend("log");
  const figures = await medians<string>(runs, async (run) => {
    const [ours, peer] = [
      await life(() => Agent.memtend(home), run),
      await life(() => Agent.reference(home, COPY), run),
    ];
    return {
      ...ours,
      ...Object.fromEntries(Object.entries(peer).map(([name, value]) => [`peer ${name}`, value])),
    };
  });
  const row = (name: string, work: string, target: Row["target"]): Row => ({
    work: `MCP: ${work}`,
    value: figures[name] ?? NaN,
    unit: name === "peak" ? "MB" : "ms",
    peer: { name: "the MCP server", value: figures[`peer ${name}`] ?? NaN },
    target,
  });
  return [
    row("start", "start to first search result", timesFaster(10)),
    row("search", "`search_nodes`, rare word", timesFaster(10)),
    row("add", "`add_observations`", timesFaster(3)),
    row("peak", "peak memory", atMostTimes(0.25)),
  ];
};
