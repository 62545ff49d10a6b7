import Download from "@lucide/svelte/icons/download";
import { copyText } from "@/actions/copy";
import type { Export } from "@/api/bindings";
import { call, desktop } from "@/api/desktop";
import type { Command } from "@/commands/commands.svelte";
import { pickCommand } from "@/commands/menu";
import { toast } from "@/shell/toasts.svelte";
import { t } from "@/words/words.svelte";

export function exporting(id: string, label: string, what: Omit<Export, "format">): Command {
  const ways = (["markdown", "json"] as const).flatMap((format) => [
    {
      id: `save-${format}`,
      label: t("library-export-save", { format }),
      run: async () =>
        (await desktop.saveExport({ ...what, format })) &&
        toast({ tone: "done", text: t("library-exported") }),
    },
    {
      id: `copy-${format}`,
      label: t("library-export-copy", { format }),
      run: () => copyText(call("export_text", { ...what, format })),
    },
  ]);
  return { id, label, icon: Download, run: (anchor) => pickCommand(label, ways, anchor) };
}
