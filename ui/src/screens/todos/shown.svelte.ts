import type { TodoQuery } from "@/api/bindings";

/** The layout and filters, which last as long as the window. */
export const shown = $state<{ board: boolean; query: TodoQuery }>({ board: false, query: {} });
