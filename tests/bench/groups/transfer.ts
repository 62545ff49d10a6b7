import { Home } from "../../support/index.ts";
import { milliseconds } from "../measure.ts";
import type { Group } from "../row.ts";

/** A move to another machine, as whole processes. Each is timed once, since an import syncs every file. */
export const transfer: Group = ({ home }) => {
  const other = new Home(home.profile);
  const file = home.path("backup.tar.gz");
  const figures = {
    "`memtend backup`": milliseconds(() => home.memtend("backup", file)),
    "`memtend import --dry-run`": milliseconds(() => other.memtend("import", file, "--dry-run")),
    "`memtend import`, into an empty home": milliseconds(() => other.memtend("import", file)),
    "`memtend import`, a second time": milliseconds(() => other.memtend("import", file)),
  };
  other.remove(".");
  return Object.entries(figures).map(([work, value]) => ({ work, value, unit: "ms" }));
};
