import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { GLOBAL_NOTES, type Home } from "../../support/index.ts";
import { firstProject } from "../homes.ts";
import { medians, milliseconds } from "../measure.ts";
import { plain, type Group } from "../row.ts";

export { SHAPES as HOMES } from "../homes.ts";

interface Item {
  id: string;
  kind: string;
  title: string;
  path: string;
  state?: string;
}

/** What the commands are tried on: the largest global note, the largest hub, and the first of each other kind. */
function subjects(home: Home) {
  const first = (all: Item[], wanted: (item: Item) => boolean = () => true) =>
    all.find(wanted) ?? assert.fail();
  const notes = home.json<Item[]>("list", "--kind", "note", "--store", home.path(GLOBAL_NOTES));
  return {
    note: first(notes.sort((a, b) => statSync(b.path).size - statSync(a.path).size)).id,
    fact: first(home.json("list", "--store", "memory")).id,
    todo: first(home.json("todo", "list")).id,
    suggestion: first(home.json("inbox"), ({ kind }) => kind === "suggestion").id,
    skill: first(home.json("skill"), ({ state }) => state === "on").id,
    hub: first(home.json("graph", "entities", "--limit", "1")).title,
  };
}

/** Every command that the other groups leave out, as a whole process. Each change is undone. */
export const commands: Group = async ({ home, runs }) => {
  home.write(".dsh/profiles/web/cordis.patch.yml", "[]\n");
  const { note, fact, todo, suggestion, skill, hub } = subjects(home);
  const [notes, project] = [home.path(GLOBAL_NOTES), firstProject(home)];

  const figures = await medians(runs, () => {
    const figures: Record<string, number> = {};
    /** `command` names the row, and is the first of the arguments. Checks exit with 1 when they find something. */
    const time = (command: string, ...args: string[]) => {
      figures[`\`${command}\``] = milliseconds(() => {
        const { status, stderr } = home.run([...command.split(" "), ...args], { env: { EDITOR: "true" } });
        assert(status === 0 || (status === 1 && /check|doctor/.test(command)), `${command}: ${stderr}`);
      });
    };
    const undone = (command: string, ...args: string[]) => {
      time(command, ...args);
      home.memtend("undo");
    };
    for (const command of [
      "--version",
      "status",
      "list",
      "inbox",
      "todo",
      "skill",
      "scratch",
      "store",
      "home",
    ])
      time(command);
    for (const command of ["log", "doctor", "duplicates", "config", "policy", "reattach", "export", "graph"])
      time(command);
    time("completions", "bash");
    time("search", "test");
    time("show", note);
    time("open", note);
    time("check", `${notes}/MEMORY.md`);
    time("context", project);
    time("context --agent claude", project);
    undone("promote", note, "--everywhere", "--widen");
    time("forget --dry-run", note);
    time("graph search", "test");
    time("graph show", hub);
    time("graph check");
    for (const command of ["approve", "reject", "later"]) undone(command, suggestion);
    undone("add", "Timed the commands.", "--to", "project", "--project", project);
    undone("edit", fact, "--text", "An edited fact.");
    undone("move", fact, "--to", "user");
    undone("delete", note);
    undone("todo done", todo);
    undone("skill disable", skill);
    undone("scratch append", "A line.");
    undone("graph rename", hub, "Renamed");
    undone("config set", "maxLines", "300");
    undone("connect", "cursor", "--yes");
    time("archive", note);
    const archived = home.json<Item[]>("list", "--kind", "note", "--store", notes, "--archived");
    undone("restore", archived.find(({ path }) => path.includes("/archive/"))?.id ?? "none");
    home.memtend("undo");
    const lines = home.read(`${GLOBAL_NOTES}/MEMORY.md`).split("\n").length;
    time("compact", notes, "--lines", String(Math.round(lines * 0.77)));
    time("undo");
    return figures;
  });
  return plain(figures);
};
