import Check from "@lucide/svelte/icons/check";
import Clock from "@lucide/svelte/icons/clock";
import CornerUpRight from "@lucide/svelte/icons/corner-up-right";
import GitBranch from "@lucide/svelte/icons/git-branch";
import X from "@lucide/svelte/icons/x";
import { mayWriteTo } from "@/actions/places";
import type { Destination, InboxRow } from "@/api/bindings";
import { call } from "@/api/desktop";
import type { Command } from "@/commands/commands.svelte";
import { type Option, pick } from "@/components/pick";
import { conversationCommand } from "@/conversations/commands";
import { pickBranches } from "@/items/branches";
import {
  allowed,
  edit,
  forget,
  forgetCredentials,
  openFolder,
  openInEditor,
  removal,
} from "@/items/commands";
import { tagsOf } from "@/items/kinds";
import { promotion } from "@/rules/promote";
import { keepBoth } from "@/sync/sync";
import { say, t } from "@/words/words.svelte";
import type { Reviewing } from "./review.svelte";

/** Approving what is already saved is "Keep", and rejecting it "Revert". */
export function verb(action: "approve" | "reject", rows: InboxRow[]): string {
  if (rows.length > 0 && rows.every((row) => row.why === "conflict")) return t(`sync-${action}`);
  if (rows.length > 0 && rows.every((row) => row.proposal?.is_wipe)) return t(`sync-wipe-${action}`);
  const saved = rows.filter((row) => row.why !== "suggested" && row.why !== "conflict").length;
  return t(`inbox-${action}`, {
    rows: saved === 0 ? "suggested" : saved === rows.length ? "saved" : "mixed",
  });
}

async function retarget(inbox: Reviewing, rows: InboxRow[], anchor?: HTMLElement): Promise<void> {
  const [first] = rows;
  if (!first) return;
  const now = inbox.review?.destination?.store;
  const optionOf = (to: Destination): Option<Destination> => {
    return { value: to, label: say(to.name), hint: say(to.place), chosen: to.store === now };
  };
  const options = call("destinations", first.id).then((all) => all.map(optionOf));
  const to = (await pick({ title: t("inbox-move-to"), options, anchor }))?.value;
  if (!to || !(await mayWriteTo(to))) return;
  await inbox.retarget(rows, to);
}

async function setBranches(
  inbox: Reviewing,
  row: InboxRow,
  to: Destination,
  anchor?: HTMLElement,
): Promise<void> {
  const now = inbox.plan(row).branches ?? tagsOf(row)?.branches ?? [];
  const branches = await pickBranches(to.store, now, anchor);
  if (branches) inbox.limitTo(row, branches);
}

export function inboxCommands(inbox: Reviewing): { main: Command[]; more: Command[] } {
  const { list, chosen } = inbox;
  const one = list.ticked.size === 0 ? chosen[0] : undefined;
  const to = one && (inbox.plan(one).to ?? inbox.review?.destination);
  const main = [
    ...allowed(chosen, "approve", (rows) => ({
      id: "approve",
      label: verb("approve", rows),
      icon: Check,
      keys: ["a"],
      run: () => inbox.approve(rows),
    })),
    ...keepBoth(one),
    ...edit(one, inbox.editing.open),
    ...allowed(chosen, "retarget", (rows) => ({
      id: "move",
      label: t("inbox-move"),
      icon: CornerUpRight,
      keys: ["m"],
      run: (anchor) => retarget(inbox, rows, anchor),
    })),
    ...removal(list, chosen, "archive"),
    ...allowed(chosen, "reject", (rows) => ({
      id: "reject",
      label: verb("reject", rows),
      note: rows.every(({ why }) => why !== "suggested" && why !== "conflict") ? t("verb-revert") : undefined,
      icon: X,
      keys: ["r"],
      run: () => inbox.dismiss("reject", rows),
    })),
  ];
  const more = allowed(
    chosen.filter((row) => !row.later),
    "later",
    (rows) => ({
      id: "later",
      label: t("inbox-later"),
      icon: Clock,
      keys: ["l"],
      run: () => inbox.dismiss("later", rows),
    }),
  );
  if (one?.can.includes("edit") && to?.takes_branches) {
    const run = (anchor?: HTMLElement) => setBranches(inbox, one, to, anchor);
    more.push({ id: "branches", label: t("inbox-branches"), icon: GitBranch, keys: ["b"], run });
  }
  if (one && !["archived", "deleted"].includes(one.why) && !one.proposal && one.kind !== "relation")
    more.push(openInEditor(one.id), openFolder(one.id));
  more.push(
    ...promotion(chosen.filter((row) => !["archived", "deleted"].includes(row.why) && !row.proposal)),
  );
  if (one) more.push(conversationCommand(one.id));
  more.push(...forget(chosen));
  if (one && inbox.review?.warnings.some(({ key }) => key === "warning-credential"))
    more.push(forgetCredentials(one));
  return { main, more };
}
