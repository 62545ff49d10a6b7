import ZoomIn from "@lucide/svelte/icons/zoom-in";
import ZoomOut from "@lucide/svelte/icons/zoom-out";
import type { Command } from "@/commands/commands.svelte";
import { t } from "@/words/words.svelte";
import { prefer } from "./app.svelte";

/** In percent. */
export const ZOOMS = [80, 90, 100, 110, 125, 150, 175, 200];
export const ACTUAL_SIZE = 100;

export function zooming(): Command[] {
  const command = (id: string, keys: string[], to: (now: number) => number | undefined) => ({
    id,
    label: t(`ui-${id}`),
    keys,
    run: () => prefer(({ zoom }) => ({ zoom: to(zoom) ?? zoom })),
  });
  return [
    { ...command("zoom-in", ["mod++", "mod+="], (now) => ZOOMS.find((zoom) => zoom > now)), icon: ZoomIn },
    { ...command("zoom-out", ["mod+-"], (now) => ZOOMS.findLast((zoom) => zoom < now)), icon: ZoomOut },
    command("zoom-reset", ["mod+0"], () => ACTUAL_SIZE),
  ];
}
