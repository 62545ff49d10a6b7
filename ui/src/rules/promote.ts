// "Make it a rule", for any screen that shows items.
import Stamp from "@lucide/svelte/icons/stamp";
import type { Kind, Row, Target } from "@/api/bindings";
import type { Command } from "@/commands/commands.svelte";
import { show } from "@/components/dialogs";
import { targetOf } from "@/items/kinds";
import { t } from "@/words/words.svelte";
import PromoteDialog from "./PromoteDialog.svelte";

const KINDS: Kind[] = ["note", "fact", "entity", "document", "suggestion", "rule", "index_text"];

/** The first item gives the rule its words, and the others are its copies. Resolves to whether the rule was made. */
export async function promote(targets: Target[]): Promise<boolean> {
  return Boolean(await show(PromoteDialog, { items: targets.map(targetOf) }));
}

/** The command for those of some rows that can become a rule; none if no row can. */
export function promotion(chosen: Row[]): Command[] {
  const rows = chosen.filter(({ kind, archived }) => KINDS.includes(kind) && !archived);
  if (rows.length === 0) return [];
  // On one entity, the plain key opens its picture.
  const keys = [chosen.length === 1 && rows[0]?.kind === "entity" ? "shift+p" : "p"];
  return [{ id: "promote", label: t("rules-promote"), icon: Stamp, keys, run: () => promote(rows) }];
}
