import { Agent } from "../../mcp/client.ts";
import { firstProject } from "../homes.ts";
import { medians, timed } from "../measure.ts";
import { plain, type Group } from "../row.ts";

export { SHAPES as HOMES } from "../homes.ts";

/** Every MCP tool, in a server that is already running. */
export const tools: Group = async ({ home, runs }) => {
  const agent = await Agent.memtend(home, { cwd: firstProject(home) });
  const hub = home.json<{ title: string }[]>("graph", "entities", "--limit", "1")[0]?.title;
  const figures = await medians(runs, async (run) => {
    const [name, content] = [`timed-${run}`, `Run ${run} of the benchmark went well.`];
    const relations = [{ from: name, to: hub, relationType: "times" }];
    const body = `---\nname: ${name}\ndescription: ${content}\n---\n\n${content}\n`;
    const indexes = await agent.say("note_read", { store: "global" });
    const note = { name: /\]\((.+?)\.md\)/.exec(indexes)?.[1], store: "global" };
    const calls: [string, Record<string, unknown>][] = [
      ["read_graph", {}],
      ["search_nodes", { query: "test" }],
      ["open_nodes", { names: [hub] }],
      ["memory_stats", {}],
      ["create_entities", { entities: [{ name, entityType: "run", observations: [] }] }],
      ["create_relations", { relations }],
      ["add_observations", { observations: [{ entityName: name, contents: [content] }] }],
      ["delete_observations", { deletions: [{ entityName: name, observations: [content] }] }],
      ["delete_relations", { relations }],
      ["delete_entities", { entityNames: [name] }],
      ["recall", { query: "test" }],
      ["memory", { action: "list", target: "project" }],
      ["memory", { action: "add", target: "project", content }],
      ["memory_suggest", { target: "memory", content, reason: "It recurs." }],
      ["dtodo", { action: "list" }],
      ["dtodo", { action: "add", content }],
      ["skill_manage", { action: "list" }],
      ["skill_manage", { action: "create", name, description: content, body }],
      ["note_read", note],
      ["note_save", { name, store: "global", description: content, type: "reference", body: content }],
      ["note_retire", note],
    ];
    const figures: Record<string, number> = {};
    for (const [tool, input] of calls) {
      const work = `MCP \`${[tool, input.action].filter(Boolean).join(" ")}\``;
      figures[work] = await timed(() => agent.say(tool, input));
    }
    return figures;
  }).finally(() => agent.client.close());
  return plain(figures);
};
