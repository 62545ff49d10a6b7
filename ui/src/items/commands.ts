// Commands on items that several screens have. Each is there only if the rows' `can` allows it.
import Eraser from "@lucide/svelte/icons/eraser";
import FolderOpen from "@lucide/svelte/icons/folder-open";
import History from "@lucide/svelte/icons/history";
import Network from "@lucide/svelte/icons/network";
import Pencil from "@lucide/svelte/icons/pencil";
import SquareArrowOutUpRight from "@lucide/svelte/icons/square-arrow-out-up-right";
import Archive from "@lucide/svelte/icons/archive";
import ArchiveRestore from "@lucide/svelte/icons/archive-restore";
import Trash2 from "@lucide/svelte/icons/trash-2";
import { act } from "@/actions/act";
import Forget from "@/actions/Forget.svelte";
import type { Can, Id, Row } from "@/api/bindings";
import { call } from "@/api/desktop";
import type { Command } from "@/commands/commands.svelte";
import { show } from "@/components/dialogs";
import { conversationCommand } from "@/conversations/commands";
import type { List } from "@/lists/list.svelte";
import { promotion } from "@/rules/promote";
import { go } from "@/shell/router.svelte";
import { t } from "@/words/words.svelte";
import { changing } from "./changing";
import { exporting } from "./exporting";
import { targetOf } from "./kinds";
import Versions from "./Versions.svelte";

const REMOVALS = {
  archive: { icon: Archive, keys: ["v"] },
  restore: { icon: ArchiveRestore, keys: ["v"] },
  delete: { icon: Trash2, keys: ["delete", "mod+backspace"] },
};

/** A command on those of `rows` that allow `can`; none if no row does. */
export function allowed<R extends Row>(rows: R[], can: Can, command: (rows: R[]) => Command): Command[] {
  const able = rows.filter((row) => row.can.includes(can));
  return able.length > 0 ? [command(able)] : [];
}

/** Archiving, restoring and deleting all take rows out of the list that shows them. */
export function removal<R extends Row>(
  list: List<R> | undefined,
  chosen: R[],
  action: keyof typeof REMOVALS,
): Command[] {
  return allowed(chosen, action, (rows) => ({
    id: action,
    label: t(`ui-${action}`),
    note: t(`verb-${action}`),
    ...REMOVALS[action],
    run: () => {
      const decide = () => act({ action, items: rows.map(targetOf) });
      return list ? list.decide(rows, decide) : decide();
    },
  }));
}

export function edit(row: Row | undefined, run: () => void): Command[] {
  return allowed(row ? [row] : [], "edit", () => ({
    id: "edit",
    label: t("ui-edit"),
    note: t("verb-edit"),
    icon: Pencil,
    keys: ["e"],
    run,
  }));
}

/** The text that the person has selected on the page. */
export function selectedText(): string {
  return getSelection()?.toString().trim() ?? "";
}

/** `operation` is the change in which the rows are shown, if they are shown in one. */
export function forget(chosen: Row[], operation?: number): Command[] {
  return allowed(chosen, "forget", (rows) => ({
    id: "forget",
    label: t("forget-command"),
    note: t("verb-forget"),
    icon: Eraser,
    run: () => show(Forget, { items: rows.map(targetOf), operation, selection: selectedText() }),
  }));
}

export function forgetText(): Command {
  const run = () => show(Forget, { selection: selectedText() });
  return { id: "forget-text", label: t("forget-text-command"), icon: Eraser, run };
}

export function forgetCredentials(row: Row): Command {
  const run = () => show(Forget, { credential: { item: targetOf(row) } });
  return { id: "forget-credential", label: t("forget-credential-command"), icon: Eraser, run };
}

export function openInEditor(id: Id): Command {
  const run = () => call("open_item", id);
  return { id: "open", label: t("ui-open-in-editor"), icon: SquareArrowOutUpRight, keys: ["o"], run };
}

export function openFolder(id: Id): Command {
  const run = () => call("open_folder", id);
  return { id: "folder", label: t("ui-open-folder"), icon: FolderOpen, keys: ["shift+o"], run };
}

export function versions(row: Row): Command {
  const run = () => show(Versions, { row });
  return { id: "versions", label: t("activity-versions"), icon: History, keys: ["shift+h"], run };
}

function picture({ id: item, store }: Row): Command {
  const run = () => go({ screen: "graph", store, item });
  return { id: "picture", label: t("library-picture"), icon: Network, keys: ["p"], run };
}

/** All that can be done to some items, wherever they are shown, but for editing their text. */
export function itemCommands<R extends Row>(
  chosen: R[],
  list?: List<R>,
): { main: Command[]; more: Command[] } {
  const one = chosen.length === 1 ? chosen[0] : undefined;
  const changes = changing(chosen, (item) => {
    list?.ticked.clear();
    list?.seek(item);
  });
  const opening = one ? [openInEditor(one.id)] : [];
  const main = [
    ...(one?.kind === "entity" && !one.archived ? [picture(one)] : []),
    ...removal(list, chosen, "restore"),
    ...changes.main,
    ...removal(list, chosen, "archive"),
  ];
  const isBare = changes.main.length === 0;
  return {
    main: isBare ? [...main, ...opening] : main,
    more: [
      ...promotion(chosen),
      ...changes.more,
      ...(isBare ? [] : opening),
      ...(one ? [conversationCommand(one.id), versions(one), openFolder(one.id)] : []),
      exporting("export", t("library-export"), { items: chosen.map(({ id }) => id) }),
      ...removal(list, chosen, "delete"),
      ...forget(chosen),
    ],
  };
}
