import { refusalOf } from "@/api/desktop";
import type { Command } from "@/commands/commands.svelte";
import { explain } from "@/words/words.svelte";

export interface Toast {
  tone: "done" | "bad";
  text: string;
  /** A second, quieter line. */
  note?: string;
  commands?: Command[];
}

/** A run of refusals must not bury the screen. */
const MOST = 3;

let shown = $state.raw<Toast[]>([]);

export function toasts(): Toast[] {
  return shown;
}

/** Good news replaces the good news before it; a refusal stays until it is dismissed. */
export function toast(fresh: Toast): void {
  const kept = shown.filter((old) => old.tone === "bad" && old.text !== fresh.text);
  shown = [...kept, fresh].slice(-MOST);
}

export function dismiss(gone: Toast): void {
  shown = shown.filter((other) => other !== gone);
}

export function complain(error: unknown): void {
  toast({ tone: "bad", text: explain(refusalOf(error)) });
}
