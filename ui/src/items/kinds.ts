import type { LucideIcon } from "@lucide/svelte";
import BookOpenText from "@lucide/svelte/icons/book-open-text";
import CircleCheck from "@lucide/svelte/icons/circle-check";
import FileText from "@lucide/svelte/icons/file-text";
import Lightbulb from "@lucide/svelte/icons/lightbulb";
import ListTree from "@lucide/svelte/icons/list-tree";
import NotebookPen from "@lucide/svelte/icons/notebook-pen";
import Quote from "@lucide/svelte/icons/text-quote";
import ScrollText from "@lucide/svelte/icons/scroll-text";
import StickyNote from "@lucide/svelte/icons/sticky-note";
import Waypoints from "@lucide/svelte/icons/waypoints";
import Wrench from "@lucide/svelte/icons/wrench";
import type { Kind, Row, Tags, Target } from "@/api/bindings";

export const ICONS: Record<Kind, LucideIcon> = {
  note: FileText,
  fact: Quote,
  document: StickyNote,
  entity: Waypoints,
  skill: Wrench,
  suggestion: Lightbulb,
  todo: CircleCheck,
  log: ScrollText,
  scratch: NotebookPen,
  instructions: BookOpenText,
  rule: Quote,
  index: ListTree,
  index_text: ListTree,
  relation: Waypoints,
};

/** An item as an action names it: refused if it is no longer what was shown. */
export function targetOf({ id, version }: Target): Target {
  return { id, version };
}

export function tagsOf({ details }: Row): Tags | undefined {
  if (details.of === "entry") return details;
  return details.of === "suggestion" ? details.tags : undefined;
}

/** Whether the title is a name of its own, and not just the start of the text. */
export function isNamed({ kind }: Row): boolean {
  return !["fact", "log", "suggestion", "todo", "rule", "index_text", "relation"].includes(kind);
}
