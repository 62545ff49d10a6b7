import { Agent } from "../../mcp/client.ts";
import { reportOn } from "../../support/audit.ts";
import { firstProject } from "../homes.ts";
import { medians, timed } from "../measure.ts";
import { plain, type Group } from "../row.ts";

/** Memtend's share of an audit. The model's is seconds for each memory. */
export const audit: Group = async ({ home, runs }) => {
  const figures = await medians(runs, async () => {
    const agent = await Agent.memtend(home, { cwd: firstProject(home), args: ["--tools", "audit"] });
    let bundle = "";
    const next = async () => (bundle = await agent.say("audit_next"));
    const times = {
      "`audit_next`, the first of an audit": await timed(next),
      "`audit_next`, a later one": await timed(next),
      "`audit_report`, of a true memory": await timed(() => agent.say("audit_report", reportOn(bundle))),
    };
    await agent.client.close();
    return times;
  });
  return plain(figures);
};
