import Eye from "@lucide/svelte/icons/eye";
import EyeOff from "@lucide/svelte/icons/eye-off";
import { announce } from "@/actions/act";
import type { HealthRepair, HealthRow } from "@/api/bindings";
import { call } from "@/api/desktop";
import { inTurn } from "@/api/work.svelte";
import type { Command } from "@/commands/commands.svelte";
import type { List } from "@/lists/list.svelte";
import { complain, toast } from "@/shell/toasts.svelte";
import { explain, t } from "@/words/words.svelte";

/** A finding with its title in words. */
export type Finding = Omit<HealthRow, "title"> & { title: string };

/** Resolves to whether every repair was made. It never rejects: a refusal is shown. */
export async function repair(repairs: HealthRepair[]): Promise<boolean> {
  try {
    const outcome = await inTurn(() => call("repair", repairs));
    announce(outcome);
    const refusals = outcome.results.flatMap(({ refusal }) => refusal ?? []);
    const [first] = refusals;
    if (first)
      toast({ tone: "bad", text: t("health-refused", { count: refusals.length }), note: explain(first) });
    return !first;
  } catch (error) {
    complain(error);
    return false;
  }
}

/** Dismisses findings, or shows them again if they are dismissed. */
export function dismissal(list: List<Finding>, rows: Finding[]): Command {
  const dismissed = !rows.some((row) => row.dismissed);
  const ids = rows.flatMap(({ id, group }) => group?.findings ?? id);
  const repairs = ids.map((id): HealthRepair => ({
    finding: id,
    fix: { fix: "dismiss", finding: id, dismissed },
  }));
  return {
    id: "dismiss",
    label: t(dismissed ? "health-dismiss" : "health-undismiss"),
    icon: dismissed ? EyeOff : Eye,
    keys: ["d"],
    run: () => list.decide(rows, () => repair(repairs)),
  };
}
