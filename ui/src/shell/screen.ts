import type { LucideIcon } from "@lucide/svelte";
import type { Component } from "svelte";
import { SvelteMap } from "svelte/reactivity";
import type { Kind, State } from "@/api/bindings";
import type { Route } from "@/api/desktop";
import { tracked } from "@/api/work.svelte";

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
  /** It is opened daily, and so is loaded before it is asked for. */
  daily?: boolean;
  /** It stands at the foot of the sidebar. */
  foot?: boolean;
  /** Other screens and the palette lead to it, and the sidebar does not. */
  unlisted?: boolean;
}

export const views = new SvelteMap<string, Component<ScreenProps>>();

export async function loadScreen(screen: Screen): Promise<void> {
  if (!views.has(screen.id))
    views.set(screen.id, (await tracked(screen.load())).default as Component<ScreenProps>);
}
