// The Library's commands that are about a store or a project, not about an item.
import CalendarRange from "@lucide/svelte/icons/calendar-range";
import Eye from "@lucide/svelte/icons/eye";
import Folder from "@lucide/svelte/icons/folder";
import FolderPlus from "@lucide/svelte/icons/folder-plus";
import Funnel from "@lucide/svelte/icons/funnel";
import Globe from "@lucide/svelte/icons/globe";
import LibraryBig from "@lucide/svelte/icons/library-big";
import Plus from "@lucide/svelte/icons/plus";
import { announce } from "@/actions/act";
import { copyText } from "@/actions/copy";
import type { Id, Place } from "@/api/bindings";
import { call, desktop, type Route } from "@/api/desktop";
import { refresh } from "@/api/work.svelte";
import type { Command } from "@/commands/commands.svelte";
import { show } from "@/components/dialogs";
import { type Option, pick } from "@/components/pick";
import Add from "@/items/forms/Add.svelte";
import { ICONS } from "@/items/kinds";
import { filled, type Scope } from "@/items/scope";
import { shortPath } from "@/shell/app.svelte";
import { placeOf, placeRows, showPlace } from "@/shell/places.svelte";
import { GLOBAL, go } from "@/shell/router.svelte";
import { toast } from "@/shell/toasts.svelte";
import { dotted, say, t } from "@/words/words.svelte";

/** A key can come before the screen has its places, and must not open an empty form or menu. */
type Places = Place[] | undefined;

export function add(known: Places, scope: Scope, added: (store: Id, item?: Id) => void): Command {
  const run = async () => {
    const places = known ?? (await call("places", null));
    const made = await show(Add, { places, scope });
    if (made) added(made.store, made.item);
  };
  return { id: "new", label: t("ui-new"), icon: Plus, keys: ["n"], run };
}

export function init(known: Places, here: Id | undefined): Command {
  const run = async (anchor?: HTMLElement) => {
    const places = known ?? (await call("places", null));
    const projects = places.flatMap(({ project }) =>
      project?.folder
        ? {
            value: project.id,
            label: project.name,
            hint: shortPath(project.folder),
            chosen: project.id === here,
          }
        : [],
    );
    const options = [...projects, { value: "", label: t("library-init-other"), icon: FolderPlus }];
    const project = (await pick({ title: t("library-init-where"), options, anchor }))?.value;
    if (project === undefined) return;
    const outcome = await (project ? call("init", project) : desktop.initFolder());
    refresh();
    if (outcome?.operation) announce(outcome);
    else if (outcome) toast({ tone: "done", text: t("library-init-exists") });
  };
  return { id: "init", label: t("library-init"), icon: FolderPlus, run };
}

export function agentsView(project: Id | undefined): Command {
  return {
    id: "context",
    label: t("nav-context"),
    icon: Eye,
    keys: ["i"],
    run: () => go({ screen: "context", store: project }),
  };
}

function routesTo(places: Place[]): Option<Partial<Route>>[] {
  const everything = { value: {}, label: t("library-everything"), icon: LibraryBig };
  const options = filled(places).flatMap(({ project, name, stores }) => {
    const place = project?.id ?? GLOBAL;
    return [
      { value: { place }, label: say(name), icon: project ? Folder : Globe },
      ...stores.map(({ id, kind, name: own }) => ({
        value: { place, store: id },
        label: dotted(name, own),
        icon: ICONS[kind],
      })),
    ];
  });
  return [everything, ...options];
}

/** The ways to another project, or to one store of it. */
export function moving(known: Places, here: Id | undefined): Command[] {
  const choose = async (anchor?: HTMLElement) => {
    const options = known ? routesTo(known) : call("places", null).then(routesTo);
    const answer = await pick({ title: t("library-store"), options, anchor });
    if (answer) go({ screen: "library", ...answer.value });
  };
  const step = (id: string, key: string, by: number): Command => {
    const run = () => {
      const next = placeRows()[placeRows().findIndex((row) => placeOf(row) === here) + by];
      if (next) showPlace(next);
      else if (by < 0) go({ screen: "library" });
    };
    return { id: `${id}-place`, label: t(`library-${id}`), keys: [key], run, repeats: true, unlisted: true };
  };
  return [
    { id: "scope", label: t("library-choose"), icon: Funnel, keys: ["f"], run: choose },
    step("next", "]", 1),
    step("previous", "[", -1),
  ];
}

export function copyWeek(day: string, project: Id | undefined): Command {
  const empty = { code: "invalid", why: { key: "export-empty-week", args: {} } };
  const run = () =>
    copyText(
      call("week_log", { day, project: project ?? null }).then((text) => text ?? Promise.reject(empty)),
    );
  return { id: "week", label: t("library-copy-week"), icon: CalendarRange, keys: ["w"], run };
}
