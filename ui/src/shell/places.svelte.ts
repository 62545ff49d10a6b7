// Global and the projects, as the sidebar and the Library list them.
import Folder from "@lucide/svelte/icons/folder";
import Globe from "@lucide/svelte/icons/globe";
import type { Id, PlaceRow } from "@/api/bindings";
import { whenQuiet } from "@/api/quiet.svelte";
import { GLOBAL, go } from "./router.svelte";

let answer: (() => PlaceRow[] | undefined) | undefined;
$effect.root(() => void (answer = whenQuiet("place_rows", () => null, { firstAtOnce: true })));

export function placeRows(): PlaceRow[] {
  return answer?.() ?? [];
}

export function placeOf({ project }: { project: Id | null }): Id {
  return project ?? GLOBAL;
}

export function iconOf({ project }: PlaceRow) {
  return project ? Folder : Globe;
}

export function showPlace(row: PlaceRow): void {
  go({ screen: "library", place: placeOf(row) });
}
