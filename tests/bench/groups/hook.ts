import assert from "node:assert/strict";
import { join } from "node:path";
import { GLOBAL_NOTES, run, succeeded, type Outcome } from "../../support/index.ts";
import { medians, milliseconds } from "../measure.ts";
import { timesFaster, type Group } from "../row.ts";

/** A write that both hooks refuse, which is the most work that they do. */
export const hook: Group = async ({ home, runs, engramory }) => {
  const index = `${GLOBAL_NOTES}/MEMORY.md`;
  const tool_input = { file_path: home.path(index), content: home.read(index) + "- more\n".repeat(400) };
  const input = JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Write", tool_input });
  const guard = engramory && join(engramory, "hooks/engramory_index_guard.py");
  const time = (ask: () => Outcome) => milliseconds(() => assert.match(succeeded(ask()), /"deny"/));
  const { ours, peer } = await medians(runs * 8, () => ({
    ours: time(() => home.run(["hook"], { input })),
    peer: guard ? time(() => run("python3", [guard], home.root, { input })) : NaN,
  }));
  return [
    {
      work: "`memtend hook` before a write",
      value: ours,
      unit: "ms",
      peer: guard ? { name: "Engramory's hook", value: peer } : undefined,
      target: timesFaster(10),
    },
  ];
};
