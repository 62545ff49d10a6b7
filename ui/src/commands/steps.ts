import { offer } from "./commands.svelte";
import { t } from "@/words/words.svelte";

/** Lets `j` and `k` walk a screen's rows that are buttons, as they walk a list elsewhere. */
export function offerSteps(): void {
  const step = (id: string, keys: string[], by: number) => {
    const run = () => {
      const rows = [...document.querySelectorAll<HTMLElement>("main [data-step]")];
      const at = rows.findIndex((row) => row === document.activeElement);
      rows[Math.max(0, at + by)]?.focus({ focusVisible: true } as FocusOptions);
    };
    return { id, label: t(`key-${id}`), keys, run, repeats: true, unlisted: true, group: "list" as const };
  };
  offer(() => [step("next", ["j", "arrowdown"], 1), step("previous", ["k", "arrowup"], -1)]);
}
