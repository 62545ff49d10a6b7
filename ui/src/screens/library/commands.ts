// The Library's commands that are about a store or a project, not about an item.
import CalendarRange from "@lucide/svelte/icons/calendar-range";
import Eye from "@lucide/svelte/icons/eye";
import FolderPlus from "@lucide/svelte/icons/folder-plus";
import Plus from "@lucide/svelte/icons/plus";
import { announce } from "@/actions/act";
import { copyText } from "@/actions/copy";
import type { Id, Place } from "@/api/bindings";
import { call, desktop } from "@/api/desktop";
import { refresh } from "@/api/work.svelte";
import type { Command } from "@/commands/commands.svelte";
import { show } from "@/components/dialogs";
import { pick } from "@/components/pick";
import Add from "@/items/forms/Add.svelte";
import type { Scope } from "@/items/scope";
import { shortPath } from "@/shell/app.svelte";
import { go } from "@/shell/router.svelte";
import { toast } from "@/shell/toasts.svelte";
import { t } from "@/words/words.svelte";

export function add(places: Place[], scope: Scope, added: (store: Id, item?: Id) => void): Command {
  const run = async () => {
    const made = await show(Add, { places, scope });
    if (made) added(made.store, made.item);
  };
  return { id: "new", label: t("ui-new"), icon: Plus, keys: ["n"], run };
}

export function init(places: Place[], here: Id | undefined): Command {
  const run = async (anchor?: HTMLElement) => {
    const known = places.flatMap(({ project }) =>
      project?.folder
        ? {
            value: project.id,
            label: project.name,
            hint: shortPath(project.folder),
            chosen: project.id === here,
          }
        : [],
    );
    const options = [...known, { value: "", label: t("library-init-other"), icon: FolderPlus }];
    const project = (await pick({ title: t("library-init-where"), options, anchor }))?.value;
    if (project === undefined) return;
    const outcome = await (project ? call("init", project) : desktop.initFolder());
    refresh();
    if (outcome?.operation) announce(outcome);
    else if (outcome) toast({ tone: "done", text: t("library-init-exists") });
  };
  return { id: "init", label: t("library-init"), icon: FolderPlus, run };
}

export function agentsView(project: Id): Command {
  return {
    id: "context",
    label: t("nav-context"),
    icon: Eye,
    keys: ["i"],
    run: () => go({ screen: "context", store: project }),
  };
}

export function copyWeek(day: string, project: Id | undefined): Command {
  const empty = { code: "invalid", why: { key: "export-empty-week", args: {} } };
  const run = () =>
    copyText(
      call("week_log", { day, project: project ?? null }).then((text) => text ?? Promise.reject(empty)),
    );
  return { id: "week", label: t("library-copy-week"), icon: CalendarRange, keys: ["w"], run };
}
