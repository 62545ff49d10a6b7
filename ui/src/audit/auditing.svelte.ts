// The audit that is running or ran last. It belongs to the core, so it outlives its dialog and the window.
import type { AuditProgress, AuditRequest, Refusal } from "@/api/bindings";
import { callQuietly, refusalOf } from "@/api/desktop";
import { refresh } from "@/api/work.svelte";
import { go } from "@/shell/router.svelte";
import { toast } from "@/shell/toasts.svelte";
import { explain, say, t } from "@/words/words.svelte";

/** While the dialog is open it says how the audit ended. Otherwise a toast does. */
export const dialog = $state({ isOpen: false });

export function countOf({ done, total, faults }: AuditProgress): string {
  return t("audit-count", { done, total, faults });
}

export function endingOf({ state, problem }: AuditProgress): string {
  if (problem) return say(problem);
  return t(state === "done" ? "audit-finished" : "audit-stopped");
}

export function openInbox(): void {
  go({ screen: "inbox" });
}

/** Resolves when the audit has ended, with the refusal if it never began. */
export async function runAudit(request: AuditRequest): Promise<Refusal | undefined> {
  try {
    const ended = await callQuietly("audit", request);
    if (!dialog.isOpen) {
      const review = { id: "review-audit", label: t("audit-open-inbox"), run: openInbox };
      const commands = ended.faults > 0 ? [review] : [];
      toast({ tone: ended.problem ? "bad" : "done", text: endingOf(ended), note: countOf(ended), commands });
    }
    return undefined;
  } catch (error) {
    const refusal = refusalOf(error);
    if (!dialog.isOpen) toast({ tone: "bad", text: explain(refusal) });
    return refusal;
  } finally {
    refresh();
  }
}
