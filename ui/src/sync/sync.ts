import Copy from "@lucide/svelte/icons/copy";
import { perform } from "@/actions/act";
import type { InboxRow, Phrase, SyncedStore } from "@/api/bindings";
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

interface Place {
  /** Its folder on the remote. Global stores have none. */
  project: string | null;
  place: Phrase;
  members: SyncedStore[];
}

export function byPlace(stores: SyncedStore[]): Place[] {
  const places = new Map<string | null, Place>();
  for (const store of stores) {
    const project = store.project_folder;
    const place = places.get(project) ?? { project, place: store.place, members: [] };
    place.members.push(store);
    places.set(project, place);
  }
  return [...places.values()];
}

/** The excluded folders, once a store or a project has been switched on or off. */
export function switched(excluded: string[], folder: string, on: boolean): string[] {
  return on ? excluded.filter((other) => !covers(folder, other)) : [...excluded, folder];
}

export function keepBoth(row: InboxRow | undefined): Command[] {
  if (!row?.can_keep_both) return [];
  const run = () => perform(() => call("keep_both", { id: row.id, version: row.version }));
  return [{ id: "keep-both", label: t("sync-keep-both"), icon: Copy, run }];
}
