import CircleAlert from "@lucide/svelte/icons/circle-alert";
import OctagonX from "@lucide/svelte/icons/octagon-x";
import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
import type { Gauge, GaugeRow, Measure } from "@/api/bindings";
import { go } from "@/shell/router.svelte";
import { t } from "@/words/words.svelte";

const STATES = {
  ok: { tone: "good", icon: undefined },
  near: { tone: "warn", icon: TriangleAlert },
  full: { tone: "bad", icon: CircleAlert },
  over: { tone: "bad", icon: OctagonX },
} as const;

/** A state's colour never comes without its word and shape. */
export function stateOf({ state }: Gauge | Measure) {
  return { ...STATES[state], label: t(`overview-state-${state}`) };
}

export function fill({ used, cap }: Measure): number {
  return Math.min(1, used / Math.max(1, cap));
}

/** "195 / 200 lines". */
export function amount({ unit, used, cap }: Measure): string {
  return t(`overview-amount-${unit}`, { used, cap });
}

/** What a gauge with no room left means for the person. */
export function consequence({ state, overflow, reader, cut_at, resumes_at }: Gauge): string | undefined {
  if (cut_at !== null && resumes_at !== null)
    return t("agents-middle", { reader, line: cut_at, last: resumes_at - 1 });
  if (cut_at !== null) return t("overview-cut-at", { reader, line: cut_at });
  return state === "full" || state === "over" ? t(`overview-overflow-${overflow}`, { reader }) : undefined;
}

export function openGauge({ store }: GaugeRow): void {
  go({ screen: "budget", store });
}
