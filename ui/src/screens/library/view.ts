import type { Category, LibraryRow, Row } from "@/api/bindings";
import type { Route } from "@/api/desktop";
import { placeOf } from "@/shell/places.svelte";

/** A project's summary, all of its items, or those of one category. */
export type Tab = "summary" | "all" | Category;

/** The route's `part` while the archive is listed. Otherwise it is the tab, or a search. */
export const ARCHIVE = "archive";

/** Where the Library lists an item. A part of a file is listed only with its store. */
export function routeOf(row: Row): Route {
  const isPart = ["index", "index_text", "rule"].includes(row.kind);
  return {
    screen: "library",
    place: placeOf(row),
    store: isPart ? row.store : undefined,
    item: row.id,
    part: row.archived ? ARCHIVE : "all",
  };
}

export function isListed(row: Row | LibraryRow): row is LibraryRow {
  return "category" in row;
}
