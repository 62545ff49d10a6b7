import type { Id } from "@/api/bindings";
import type { Route } from "@/api/desktop";

const KEPT = 50;

let trail = $state.raw<Route[]>([{ screen: "overview" }]);

export function route(): Route {
  return trail.at(-1) as Route;
}

export function go(next: Route): void {
  const stays = next.screen === route().screen && Object.values(next).filter(Boolean).length === 1;
  if (!stays) trail = [...trail.slice(-KEPT), next];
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
