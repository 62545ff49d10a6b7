import Power from "@lucide/svelte/icons/power";
import PowerOff from "@lucide/svelte/icons/power-off";
import { perform } from "@/actions/act";
import type { Id, SkillAction, SkillRow } from "@/api/bindings";
import { call } from "@/api/desktop";
import { draftKey, drafts } from "@/api/drafts.svelte";
import type { Command } from "@/commands/commands.svelte";
import { allowed } from "@/items/commands";
import type { List } from "@/lists/list.svelte";
import { complain } from "@/shell/toasts.svelte";
import { t } from "@/words/words.svelte";

export function change(action: SkillAction): Promise<boolean> {
  return perform(async () => {
    const outcome = await call("act_on_skills", action);
    const refusal = outcome.results.find((result) => result.refusal)?.refusal;
    if (refusal) complain(refusal);
    return outcome;
  });
}

/** One key turns the chosen skills off if any of them is on, and else turns them on. */
export function switches(list: List<SkillRow>): Command[] {
  const offered = (["disable", "enable"] as const).flatMap((action) =>
    allowed(list.chosen, action, (rows) => ({
      id: action,
      label: t(`skills-${action}`),
      icon: action === "enable" ? Power : PowerOff,
      run: async () => {
        if (await change({ action, items: rows.map(({ id }) => ({ id })) })) list.ticked.clear();
      },
    })),
  );
  return offered.map((command, index) => (index === 0 ? { ...command, keys: ["d"] } : command));
}

export function draftOf(skill: Id, file: Id): string {
  return `${draftKey("skills", skill)}:${file}`;
}

/** The first of a skill's files that has unsaved text. */
export function draftedFile(skill: Id): Id | undefined {
  const start = draftOf(skill, "");
  const [key] = drafts.all().find(([key]) => key.startsWith(start)) ?? [];
  return key?.slice(start.length);
}
