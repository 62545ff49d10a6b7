// What the person has chosen in Budget. It outlives the screen, so that a look at the Library costs nothing.
import { SvelteMap } from "svelte/reactivity";
import type { Id } from "@/api/bindings";

export class Choices {
  /** The size to make room down to, if not the usual one. */
  target = $state<{ lines?: number; size?: number }>({});
  /** Their own ticks, over those of the proposal. */
  readonly ticks = new SvelteMap<Id, boolean>();
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- nothing is drawn from the map itself
const byStore = new Map<Id, Choices>();
let unfinished: Id | undefined;

export function choicesFor(store: Id): Choices {
  const choices = byStore.get(store) ?? new Choices();
  byStore.set(store, choices);
  return choices;
}

/** The store that the person last chose something for, until room is made in it. */
export function unfinishedStore(): Id | undefined {
  return unfinished;
}

export function setUnfinished(store: Id | undefined): void {
  unfinished = store;
}
