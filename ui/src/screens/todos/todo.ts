import Circle from "@lucide/svelte/icons/circle";
import CircleCheck from "@lucide/svelte/icons/circle-check";
import CircleDot from "@lucide/svelte/icons/circle-dot";
import CirclePause from "@lucide/svelte/icons/circle-pause";
import CircleX from "@lucide/svelte/icons/circle-x";
import type { Row, Status, TodoDetails } from "@/api/bindings";
import type { Option } from "@/components/pick";
import { dotted, t } from "@/words/words.svelte";

export const STATUS_ICONS = {
  pending: Circle,
  doing: CircleDot,
  blocked: CirclePause,
  done: CircleCheck,
  cancelled: CircleX,
};

/** The empty string is "unsorted", as the core takes it. */
export const QUADRANTS = ["q1", "q2", "q3", "q4", ""] as const;

export function todoOf({ details }: Row): TodoDetails | undefined {
  return details.of === "todo" ? details : undefined;
}

export function quadrantName(quadrant: string | null | undefined): string {
  return t(`todos-quadrant-${quadrant || "none"}`);
}

export function listName({ project, place, store_name }: Row): string {
  return dotted(project ? place : store_name);
}

export function statusOptions(): Option<Status>[] {
  return Object.entries(STATUS_ICONS).map(([value, icon]) => ({
    value: value as Status,
    label: t(`todos-status-${value}`),
    icon,
  }));
}
