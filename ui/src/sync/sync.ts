import Copy from "@lucide/svelte/icons/copy";
import { perform } from "@/actions/act";
import type { InboxRow } from "@/api/bindings";
import { call } from "@/api/desktop";
import { refresh, tracked } from "@/api/work.svelte";
import type { Command } from "@/commands/commands.svelte";
import { t } from "@/words/words.svelte";

/** It may wait long for the network, so it does not queue with the person's changes. The status tells of a failure. */
export async function syncNow(): Promise<void> {
  refresh();
  await tracked(call("sync_now", null)).catch(() => undefined);
  refresh();
}

/** Whether one folder of the remote is another, or holds it. */
export function covers(outer: string, inner: string): boolean {
  return `${inner}/`.startsWith(`${outer}/`);
}

/** The excluded folders, once a store has been switched on or off. */
export function switched(excluded: string[], folder: string, on: boolean): string[] {
  return on ? excluded.filter((other) => !covers(other, folder)) : [...excluded, folder];
}

export function keepBoth(row: InboxRow | undefined): Command[] {
  if (!row?.can_keep_both) return [];
  const run = () => perform(() => call("keep_both", { id: row.id, version: row.version }));
  return [{ id: "keep-both", label: t("sync-keep-both"), icon: Copy, run }];
}
