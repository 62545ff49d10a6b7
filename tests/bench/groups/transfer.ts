import { Home } from "../../support/index.ts";
import { milliseconds } from "../measure.ts";
import { plain, type Group } from "../row.ts";

export { SHAPES as HOMES } from "../homes.ts";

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
  return plain(figures);
};
