import assert from "node:assert/strict";
import { GLOBAL_NOTES } from "../../support/index.ts";
import { medians, milliseconds } from "../measure.ts";
import type { Group } from "../row.ts";

interface Item {
  id: string;
  kind: string;
  path: string;
}

/** Every command as a whole process, in an order that leaves the home as it was. */
export const commands: Group = async ({ home, runs }) => {
  const note = home.json<Item[]>("list", "--kind", "note").find((item) => item.path.includes(GLOBAL_NOTES));
  const suggestion = home.json<Item[]>("inbox").find((item) => item.kind === "suggestion");
  assert(note && suggestion);
  const timeOf = (...args: string[]) => milliseconds(() => home.memtend(...args));
  const archived = () => home.json<Item[]>("list", "--kind", "note", "--archived");
  const index = home.path(`${GLOBAL_NOTES}/MEMORY.md`);

  const figures = await medians(runs, () => ({
    "--version": timeOf("--version"),
    status: timeOf("status"),
    list: timeOf("list"),
    show: timeOf("show", note.id),
    open: milliseconds(() =>
      assert.equal(home.run(["open", note.id], { env: { EDITOR: "true" } }).status, 0),
    ),
    inbox: timeOf("inbox"),
    check: milliseconds(() => assert.match(home.run(["check", index]).stdout, /^(OK|WARN)/)),
    "todo list": timeOf("todo", "list"),
    "scratch show": timeOf("scratch", "show"),
    "store list": timeOf("store", "list"),
    "forget --dry-run": timeOf("forget", note.id, "--dry-run"),
    archive: timeOf("archive", note.id),
    restore: timeOf("restore", archived().find((item) => item.path.includes("/archive/"))?.id ?? "none"),
    reject: timeOf("reject", suggestion.id),
    undo: timeOf("undo"),
    log: timeOf("log"),
  }));
  return Object.entries(figures).map(([command, value]) => ({
    work: `\`memtend ${command}\``,
    value,
    unit: "ms",
  }));
};
