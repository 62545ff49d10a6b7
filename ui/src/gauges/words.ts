import type { Size, Unit } from "@/api/bindings";
import { t } from "@/words/words.svelte";

/** "150 lines". */
export function counted(count: number, unit: Unit): string {
  return t(`budget-amount-${unit}`, { count });
}

/** "12 lines · 840 characters · about 260 tokens". */
export function sizeOf({ lines, characters, tokens }: Size): string {
  return t("context-size", { lines, characters, tokens });
}
