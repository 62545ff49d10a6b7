import type { ActivityQuery, Operation, Origin, Page } from "@/api/bindings";
import { call } from "@/api/desktop";
import { work } from "@/api/work.svelte";
import type { Span } from "@/lists/list.svelte";

/** An operation, with the agent's turn that made it if a transcript shows that. */
export type Authored = Operation & { author?: Origin };

/**
 * The history as a `List` fetches it. The core pages it from an operation backwards and gives no total,
 * so the list is as long as what has been read, and grows as the person scrolls.
 */
export function timeline(query: () => ActivityQuery): (span: Span<number>) => Promise<Page<Authored>> {
  let read = { query: "", revision: -1, rows: [] as Operation[], ended: false };

  return async ({ offset, limit, find }) => {
    const [asked, revision] = [query(), work.revision];
    const same = read.query === JSON.stringify(asked);
    const wanted = Math.max(offset + 2 * limit, same ? read.rows.length : 0);
    if (!same || read.revision !== revision)
      read = { query: JSON.stringify(asked), revision, rows: [], ended: false };

    const short = () => read.rows.length < wanted || (read.rows.at(-1)?.id ?? 0) > (find ?? Infinity);
    while (!read.ended && short()) {
      const count = Math.max(wanted - read.rows.length, limit, read.rows.length, 1);
      const older = await call("activity", { ...asked, before: read.rows.at(-1)?.id, limit: count });
      read = { ...read, rows: [...read.rows, ...older], ended: older.length < count };
    }
    const found = read.rows.findIndex(({ id }) => id === find);
    const rows = read.rows.slice(offset, offset + limit);
    const outside = rows.filter(({ actor }) => actor === "outside").map(({ id }) => id);
    const authors = outside.length > 0 ? await call("authors", outside) : {};
    return {
      total: read.rows.length,
      offset,
      rows: rows.map((row) => ({ ...row, author: authors[row.id] })),
      found: found < 0 ? null : found,
    };
  };
}
