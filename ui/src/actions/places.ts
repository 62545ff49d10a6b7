import FilePlus from "@lucide/svelte/icons/file-plus";
import FolderPlus from "@lucide/svelte/icons/folder-plus";
import { desktop } from "@/api/desktop";
import type { Command } from "@/commands/commands.svelte";
import { show } from "@/components/dialogs";
import { toast } from "@/shell/toasts.svelte";
import { t } from "@/words/words.svelte";
import CreateFolder from "./CreateFolder.svelte";

export function addPlace(what: "folder" | "file"): Command {
  const run = async () => {
    if (await desktop.addPlace(what === "file")) toast({ tone: "done", text: t("toast-place-added") });
  };
  return {
    id: `add-${what}`,
    label: t(`ui-add-${what}`),
    icon: what === "file" ? FilePlus : FolderPlus,
    run,
  };
}

/** Whether a write may go to this store: at once if its agent is there, else at the person's word. */
export async function mayWriteTo(store: { present: boolean }): Promise<boolean> {
  return store.present || (await show(CreateFolder, {})) === true;
}
