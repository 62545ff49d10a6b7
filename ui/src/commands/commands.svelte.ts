import type { LucideIcon } from "@lucide/svelte";
import { onMount } from "svelte";

/** Something a person can do. One value gives it a key, a button and a line in the palette and the key list. */
export interface Command {
  id: string;
  label: string;
  /** How it differs from its neighbours, for its tooltip and its line in a menu. */
  note?: string;
  icon?: LucideIcon;
  /** Such as `a`, `shift+j`, `mod+k` or `g i`. The first is the one shown. */
  keys?: string[];
  /** The button that was pressed, if one was, so that a menu can open beside it. */
  run: (anchor?: HTMLElement) => unknown;
  /** Runs again while its key is held. Decisions do not, or a resting finger would empty the inbox. */
  repeats?: boolean;
  /** Its heading in the palette and the key list, if it is not about this screen. */
  group?: "list" | "go" | "general";
  /** Left out of the palette: moving about in a list, for one. */
  unlisted?: boolean;
}

type Source = () => Command[];

let sources = $state.raw<Source[]>([]);

/** Offers commands for as long as the calling component is on screen. The `first` head the palette. */
export function offer(source: Source, { first = false } = {}): void {
  onMount(() => {
    sources = first ? [source, ...sources] : [...sources, source];
    return () => (sources = sources.filter((other) => other !== source));
  });
}

/** The commands on offer now, the screen's own first. */
export function offered(): Command[] {
  const rank = (command: Command) => (command.group ? 1 : 0);
  return sources.flatMap((source) => source()).sort((a, b) => rank(a) - rank(b));
}
