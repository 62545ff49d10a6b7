import type { Id, TodoQuery } from "@/api/bindings";

/** The layout and filters, which last as long as the window. */
export const shown = $state<{ board: boolean; query: TodoQuery }>({ board: false, query: {} });

/** The todos of the latest edit. They stay in sight whatever the filters say, so that the next key falls on them too. */
export const edited = $state<{ ids: Id[] }>({ ids: [] });

export function showBoard(board: boolean): void {
  shown.board = board;
  // Among the pressing todos only, one that is moved to a lower quadrant would drop out of sight.
  if (board && (shown.query.view ?? "smart") === "smart") shown.query.view = "open";
}
