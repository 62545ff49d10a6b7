import type { Id, SearchQuery } from "@/api/bindings";
import type { Route } from "@/api/desktop";

/** What the person is looking for. */
export type Search = Omit<SearchQuery, "offset" | "limit" | "find" | "stores" | "exact" | "meaning">;

/** How the Library opens on the results of a search. */
export interface Opening {
  search: Search;
  /** With the item's editor open. */
  edit?: boolean;
}

/** Words or a filter have been given. */
export function isAsked({ text, ...filters }: Search): boolean {
  return Boolean(text.trim()) || Object.values(filters).some(Boolean);
}

export function routeTo(opening: Opening, item?: Id): Route {
  return { screen: "library", item, part: JSON.stringify(opening) };
}

export function openingOf({ part }: Route): Opening | undefined {
  return part?.startsWith("{") ? (JSON.parse(part) as Opening) : undefined;
}
