import { toast } from "@/shell/toasts.svelte";
import { t } from "@/words/words.svelte";

/** Text that is still on its way is handed over as a promise, since a web view lets only a key or a click begin a copy. */
export async function copyText(text: string | Promise<string>): Promise<void> {
  const blob = Promise.resolve(text).then((text) => new Blob([text], { type: "text/plain" }));
  await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
  toast({ tone: "done", text: t("toast-copied") });
}
