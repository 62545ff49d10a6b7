import type { LucideIcon } from "@lucide/svelte";
import type { Component } from "svelte";
import { SvelteMap } from "svelte/reactivity";
import type { Kind, State } from "@/api/bindings";
import type { Route } from "@/api/desktop";
import { tracked } from "@/api/work.svelte";
import { app } from "./app.svelte";

export interface ScreenProps {
  /** Where it was opened. Another route makes the screen anew. */
  route: Route;
}

type View = Component<ScreenProps> | Component<Record<string, never>>;

export interface Screen {
  /** Its name is the message `nav-<id>`. */
  id: string;
  icon: LucideIcon;
  keys: string;
  load: () => Promise<{ default: View }>;
  /** The number beside its name. */
  count?: (state: State) => number;
  /** It is tucked away unless one of the person's agents keeps this kind of item. */
  needs?: Kind;
  /** It is tucked away unless the person has the agent with this id. */
  agent?: string;
  /** It is opened daily, and so is loaded before it is asked for. */
  daily?: boolean;
  /** Where the sidebar lists it: above the projects, below them, or last. Other screens lead to one that has none. */
  listed?: "top" | "below" | "foot";
}

/** None of the person's agents fills it, so only its keys lead there. */
export function isTucked({ needs, agent }: Screen): boolean {
  return (
    (needs !== undefined && !app.state.kinds.includes(needs)) ||
    (agent !== undefined && !app.state.agents.includes(agent))
  );
}

export const views = new SvelteMap<string, Component<ScreenProps>>();

export async function loadScreen(screen: Screen): Promise<void> {
  if (!views.has(screen.id))
    views.set(screen.id, (await tracked(screen.load())).default as Component<ScreenProps>);
}
