import type { Id } from "@/api/bindings";
import type { Route } from "@/api/desktop";

/** The place of what belongs to no project. */
export const GLOBAL = "global";

const KEPT = 50;

let trail = $state.raw<Route[]>([{ screen: "overview" }]);

export function route(): Route {
  return trail.at(-1) as Route;
}

export function go(next: Route): void {
  const isBare = Object.values(next).filter(Boolean).length === 1;
  const stays =
    isBare &&
    next.screen === route().screen &&
    !route().place &&
    !(next.screen === "library" && route().store);
  if (!stays) trail = [...trail.slice(-KEPT), next];
}

/** Goes on to `next`, so that going back passes over the present route. */
export function redirect(next: Route): void {
  trail = [...trail.slice(0, -1), next];
}

export function showItem(item: Id): void {
  go({ screen: "library", item });
}

export function goBack(): void {
  if (trail.length > 1) trail = trail.slice(0, -1);
}

/** Notes where the person is on the screen, without redrawing it, so that going back returns there. */
export function mark(place: Partial<Route>): void {
  Object.assign(route(), place);
}
