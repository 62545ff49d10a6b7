import { GLOBAL_NOTES } from "../../support/index.ts";
import { medians, milliseconds } from "../measure.ts";
import type { Group } from "../row.ts";

/** Making room, the agent's view and agents' settings, as whole processes. Each change is undone. */
export const budget: Group = async ({ home, runs }) => {
  const timeOf = (...args: string[]) => milliseconds(() => home.memtend(...args));
  const compact = ["compact", home.path(GLOBAL_NOTES), "--lines", "150"];
  home.write(".dsh/profiles/web/cordis.patch.yml", "[]\n");

  const figures = await medians(runs, () => ({
    "`memtend context`": timeOf("context", home.root),
    "`memtend compact --dry-run`, 195 to 150 lines": timeOf(...compact, "--dry-run"),
    "`memtend compact`, 195 to 150 lines": timeOf(...compact),
    "`memtend undo` of that": timeOf("undo"),
    "`memtend config`": timeOf("config"),
    "`memtend config set`": timeOf("config", "set", "maxLines", "300"),
    "`memtend config unset`": timeOf("config", "unset", "maxLines"),
  }));
  return Object.entries(figures).map(([work, value]) => ({ work, value, unit: "ms" }));
};
