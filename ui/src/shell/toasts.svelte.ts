import type { Id } from "@/api/bindings";
import { refusalOf } from "@/api/desktop";
import type { Command } from "@/commands/commands.svelte";
import { explain } from "@/words/words.svelte";

export interface Toast {
  tone: "done" | "bad";
  text: string;
  /** A second, quieter line. */
  note?: string;
  commands?: Command[];
  /** The items that a refusal is about. It goes once one of them is dealt with. */
  about?: Id[];
}

/** A run of refusals must not bury the screen. */
const MOST = 3;

let shown = $state.raw<Toast[]>([]);

export function toasts(): Toast[] {
  return shown;
}

/** Good news replaces the good news before it; a refusal stays for its time, or until its cause has gone. */
export function toast(fresh: Toast): void {
  const kept = shown.filter((old) => old.tone === "bad" && old.text !== fresh.text);
  shown = [...kept, fresh].slice(-MOST);
}

export function dismiss(gone: Toast): void {
  shown = shown.filter((other) => other !== gone);
}

/** Takes down the refusals about these items or, with none given, every refusal. */
export function dropRefusals(items?: Id[]): void {
  const isOver = ({ tone, about }: Toast) =>
    tone === "bad" && (!items || about?.some((id) => items.includes(id)));
  if (shown.some(isOver)) shown = shown.filter((toast) => !isOver(toast));
}

export function complain(error: unknown): void {
  toast({ tone: "bad", text: explain(refusalOf(error)) });
}
