// The answers to a doubt. The core says which are possible, and what each would do.
import Archive from "@lucide/svelte/icons/archive";
import Check from "@lucide/svelte/icons/check";
import Clock from "@lucide/svelte/icons/clock";
import LibraryBig from "@lucide/svelte/icons/library-big";
import Pencil from "@lucide/svelte/icons/pencil";
import Scissors from "@lucide/svelte/icons/scissors";
import WandSparkles from "@lucide/svelte/icons/wand-sparkles";
import { announce } from "@/actions/act";
import type { CheckupAnswer, DoubtRow, Row } from "@/api/bindings";
import { call } from "@/api/desktop";
import { inTurn } from "@/api/work.svelte";
import type { Command } from "@/commands/commands.svelte";
import { show } from "@/components/dialogs";
import { conversationCommand } from "@/conversations/commands";
import { openInEditor } from "@/items/commands";
import { targetOf } from "@/items/kinds";
import type { List } from "@/lists/list.svelte";
import { promotion } from "@/rules/promote";
import { showItem } from "@/shell/router.svelte";
import { complain, toast } from "@/shell/toasts.svelte";
import { explain, say, t } from "@/words/words.svelte";

/** The answers that say which side of a conflict is true, in the order of the sides. */
const TRUE_SIDES = ["first_is_true", "second_is_true"] as const;

/** Each item of a doubt once. */
export function itemsOf({ sides }: DoubtRow): Row[] {
  return sides.map(({ row }) => row).filter((row, nth, all) => row.id !== all[nth - 1]?.id);
}

function settle(list: List<DoubtRow>, doubts: DoubtRow[], answer: CheckupAnswer): Promise<void> {
  const decisions = doubts.map((doubt) => ({ doubt: doubt.id, answer, seen: itemsOf(doubt).map(targetOf) }));
  return list.decide(doubts, async () => {
    const outcome = await inTurn(() => call("settle", decisions)).catch(complain);
    if (!outcome) return false;
    announce(outcome);
    const refusals = outcome.results.flatMap(({ refusal }) => refusal ?? []);
    const [first] = refusals;
    if (first)
      toast({ tone: "bad", text: t("toast-refused", { count: refusals.length }), note: explain(first) });
    return !first;
  });
}

/** Opens every part of some items for editing, with the doubtful words ready to be replaced. */
async function edit([first, ...others]: Row[], selected: string): Promise<void> {
  if (!first) return;
  const rows: [Row, ...Row[]] = [first, ...others];
  await show((await import("@/items/forms/Correct.svelte")).default, { rows, selected });
}

/** Says that one side of a conflict is true. Where the core cannot mend the other, the person edits it. */
export function trueSide(list: List<DoubtRow>, doubt: DoubtRow, nth: 0 | 1): Command & { outcome: string } {
  const answer = TRUE_SIDES[nth];
  const outcome = doubt.outcomes[nth];
  const other = doubt.sides[1 - nth];
  return {
    id: `true-${nth + 1}`,
    label: t("checkup-side-is-true", { side: nth + 1 }),
    icon: Check,
    keys: [`${nth + 1}`],
    outcome: outcome ? say(outcome) : t("checkup-edit-the-other"),
    run: () => (outcome ? settle(list, [doubt], answer) : other && edit([other.row], other.words)),
  };
}

export function stillTrue(list: List<DoubtRow>, doubts: DoubtRow[]): Command {
  const [kind, ...others] = new Set(doubts.map(({ kind }) => kind));
  return {
    id: "still-true",
    label: t("checkup-still-true", { kind: others.length ? "several" : kind }),
    icon: Check,
    keys: kind === "conflict" && !others.length ? ["b", "a"] : ["a"],
    run: () => settle(list, doubts, "still_true"),
  };
}

export function later(list: List<DoubtRow>, doubts: DoubtRow[]): Command {
  const run = () => settle(list, doubts, "later");
  return { id: "later", label: t("inbox-later"), icon: Clock, keys: ["l"], run };
}

export function checkupCommands(list: List<DoubtRow>): { main: Command[]; more: Command[] } {
  const doubts = list.chosen;
  const one = list.ticked.size === 0 ? doubts[0] : undefined;
  const offered = (answer: CheckupAnswer, command: Omit<Command, "run">): Command[] => {
    const able = doubts.filter(({ answers }) => answers.includes(answer));
    return able.length ? [{ ...command, run: () => settle(list, able, answer) }] : [];
  };
  const items = one ? itemsOf(one) : [];
  const editable = items.filter(({ can }) => can.includes("edit"));
  const fix = offered("rename", { id: "fix", label: t("checkup-rename"), icon: WandSparkles, keys: ["f"] });
  const editing: Command = {
    id: "edit",
    label: t(fix.length ? "ui-edit" : "checkup-fix"),
    icon: Pencil,
    keys: fix.length ? ["e"] : ["e", "f"],
    run: () => edit(editable, items.length === 1 ? (one?.sides[0]?.words ?? "") : ""),
  };
  const main = [
    ...fix,
    stillTrue(list, doubts),
    ...(editable.length ? [editing] : []),
    ...offered("take_out", { id: "take-out", label: t("checkup-take-out"), icon: Scissors, keys: ["d"] }),
    ...offered("archive", { id: "archive", label: t("ui-archive"), icon: Archive, keys: ["v"] }),
    ...(items.length === 1 ? promotion(items) : []),
    later(list, doubts),
  ];
  const [first] = items;
  if (!first) return { main, more: [] };
  const library = {
    id: "show",
    label: t("ui-show-in-library"),
    icon: LibraryBig,
    run: () => showItem(first.id),
  };
  return { main, more: [library, conversationCommand(first.id), openInEditor(first.id)] };
}
