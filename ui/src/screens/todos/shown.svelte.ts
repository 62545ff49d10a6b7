import type { TodoQuery } from "@/api/bindings";

/** The layout and filters, which last as long as the window. */
export const shown = $state<{ board: boolean; query: TodoQuery }>({ board: false, query: {} });

export function showBoard(board: boolean): void {
  shown.board = board;
  // Among the pressing todos only, one that is moved to a lower quadrant would drop out of sight.
  if (board && (shown.query.view ?? "smart") === "smart") shown.query.view = "open";
}
