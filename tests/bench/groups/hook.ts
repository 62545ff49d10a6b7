import assert from "node:assert/strict";
import { join } from "node:path";
import { binary, GLOBAL_NOTES, run, succeeded } from "../../support/index.ts";
import { medians, milliseconds } from "../measure.ts";
import { python } from "../python.ts";
import { timesFaster, type Group } from "../row.ts";

/** A shell makes the calls, since Node takes longer to start a process than the hook takes to run. */
const CALLS = 100;

/** A write that both hooks refuse, which is the most work that they do. */
export const hook: Group = async ({ home, runs, engramory }) => {
  const index = `${GLOBAL_NOTES}/MEMORY.md`;
  const tool_input = { file_path: home.path(index), content: home.read(index) + "- more\n".repeat(400) };
  const input = JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Write", tool_input });
  home.write("call.json", input);
  const time = (program: string, argument: string) => {
    assert.match(succeeded(run(program, [argument], home.root, { input })), /"deny"/);
    const loop = `for _ in $(seq ${CALLS}); do "$0" "$1" <call.json; done`;
    return milliseconds(() => succeeded(run("sh", ["-c", loop, program, argument], home.root))) / CALLS;
  };
  const guard = engramory && join(engramory, "hooks/engramory_index_guard.py");
  const { ours, peer } = await medians(runs, () => ({
    ours: time(binary("memtend", home.profile), "hook"),
    peer: guard ? time(python(), guard) : NaN,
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
