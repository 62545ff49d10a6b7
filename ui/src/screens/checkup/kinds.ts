import type { LucideIcon } from "@lucide/svelte";
import CalendarX from "@lucide/svelte/icons/calendar-x";
import CircleDashed from "@lucide/svelte/icons/circle-dashed";
import Copy from "@lucide/svelte/icons/copy";
import EyeOff from "@lucide/svelte/icons/eye-off";
import FileX from "@lucide/svelte/icons/file-x";
import GitMerge from "@lucide/svelte/icons/git-merge";
import Split from "@lucide/svelte/icons/split";
import type { DoubtKind } from "@/api/bindings";
import type { Tone } from "@/components/Badge.svelte";

export const KINDS: Record<DoubtKind, { icon: LucideIcon; tone: Tone }> = {
  conflict: { icon: Split, tone: "bad" },
  expired: { icon: CalendarX, tone: "warn" },
  finished: { icon: GitMerge, tone: "warn" },
  gone: { icon: FileX, tone: "warn" },
  duplicate: { icon: Copy, tone: "plain" },
  unread: { icon: EyeOff, tone: "plain" },
  unconfirmed: { icon: CircleDashed, tone: "plain" },
};
