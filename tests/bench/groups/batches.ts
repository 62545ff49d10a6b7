import { GRAPH } from "../../support/index.ts";
import { medians, milliseconds } from "../measure.ts";
import { plain, type Group } from "../row.ts";

/** A batch is a share of its home, so one that costs its size times its store's grows a hundredfold and not tenfold. */
const EVERY = 10;

/** One command on a tenth of the items of a kind. Each change is undone. */
export const batches: Group = async ({ home, runs }) => {
  const share = (...args: string[]) =>
    home.json<{ id: string }[]>(...args).flatMap(({ id }, nth) => (nth % EVERY === 0 ? id : []));
  const of = (kind: string) => share("list", "--kind", kind);
  const [notes, facts, logs, entities] = [of("note"), of("fact"), of("log"), of("entity")];

  const figures = await medians(runs, () => {
    const figures: Record<string, number> = {};
    const time = (work: string, ...args: string[]) => {
      figures[`A tenth: ${work}`] = milliseconds(() => home.memtend(...args));
    };
    const undone = (work: string, ...args: string[]) => {
      time(work, ...args);
      time(`${work}, undone`, "undo");
    };
    undone("archive notes", "archive", ...notes);
    undone("delete notes", "delete", ...notes);
    undone("archive facts", "archive", ...facts);
    undone("delete log entries", "delete", ...logs);
    undone("delete entities", "delete", ...entities);
    undone("move facts to the graph", "move", ...facts, "--to", home.path(GRAPH), "--widen");
    undone("move entities to the facts", "move", ...entities, "--to", "memory");
    undone("reject suggestions", "reject", ...of("suggestion"));
    time("forget notes, dry run", "forget", "--dry-run", ...notes);
    time("forget entities, dry run", "forget", "--dry-run", ...entities);
    return figures;
  });
  return plain(figures);
};
