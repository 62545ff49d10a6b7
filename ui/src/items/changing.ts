// Commands that change items through a menu or a form. The forms are loaded when first wanted.
import Copy from "@lucide/svelte/icons/copy";
import CornerUpRight from "@lucide/svelte/icons/corner-up-right";
import GitBranch from "@lucide/svelte/icons/git-branch";
import Lock from "@lucide/svelte/icons/lock";
import SpellCheck from "@lucide/svelte/icons/spell-check";
import Tag from "@lucide/svelte/icons/tag";
import TextCursorInput from "@lucide/svelte/icons/text-cursor-input";
import { act } from "@/actions/act";
import { mayWriteTo } from "@/actions/places";
import type { Can, Fields, Id, Row } from "@/api/bindings";
import { call } from "@/api/desktop";
import type { Command } from "@/commands/commands.svelte";
import { show } from "@/components/dialogs";
import { pick } from "@/components/pick";
import { say, t } from "@/words/words.svelte";
import { pickBranches } from "./branches";
import { ICONS, tagsOf, targetOf } from "./kinds";

/** Told what an item has become, so that a list can stay on it. */
export type Follow = (item: Id) => void;

async function move(rows: Row[], copying: boolean, follow: Follow, anchor?: HTMLElement): Promise<void> {
  const dialog = import("./forms/Move.svelte");
  const options = call("move_destinations", rows.map(targetOf)).then((all) =>
    all.map((to) => ({ value: to, label: say(to.name), hint: say(to.place) })),
  );
  const to = (await pick({ title: t(copying ? "library-copy-to" : "library-move-to"), options, anchor }))
    ?.value;
  if (!to || !(await mayWriteTo(to))) return;
  const now = (await show((await dialog).default, { rows, to, copying }))?.results[0]?.now;
  if (now) follow(now);
}

function set(rows: Row[], fields: Fields, follow: Follow): Promise<boolean> {
  const items = rows.map((row) => ({ ...targetOf(row), fields }));
  return act({ action: "edit", items }, ([first]) => first?.now && follow(first.now));
}

async function setBranches([first, ...others]: Row[], follow: Follow, anchor?: HTMLElement): Promise<void> {
  if (!first) return;
  const shared = tagsOf(first)?.branches.filter((name) =>
    others.every((row) => tagsOf(row)?.branches.includes(name)),
  );
  const branches = await pickBranches(first.store, shared ?? [], anchor);
  if (branches) await set([first, ...others], { branches }, follow);
}

async function setType(rows: Row[], follow: Follow, anchor?: HTMLElement): Promise<void> {
  const options = call("note_form", rows[0]?.store ?? "").then(({ types }) =>
    types.map((type) => ({
      value: type,
      label: type,
      hint: t("library-type-hint", { type }),
      icon: ICONS.note,
    })),
  );
  const answer = await pick({ title: t("library-set-type"), options, anchor });
  if (answer) await set(rows, { item_type: answer.value }, follow);
}

async function details(row: Row, follow: Follow): Promise<void> {
  const [{ default: Details }, view] = await Promise.all([
    import("./forms/Details.svelte"),
    call("item", row.id),
  ]);
  const now = view.note && (await show(Details, { view, note: view.note }));
  if (now) follow(now);
}

async function correct([first, ...others]: Row[], follow: Follow): Promise<void> {
  if (!first) return;
  const rows: [Row, ...Row[]] = [first, ...others];
  const selected = getSelection()?.toString().trim() ?? "";
  const now = await show((await import("./forms/Correct.svelte")).default, { rows, selected });
  if (now) follow(now);
}

/** Each command is there if some of the rows allow it, and acts on those. */
export function changing(chosen: Row[], follow: Follow): { main: Command[]; more: Command[] } {
  const able = (can: Can) => chosen.filter((row) => row.can.includes(can));
  const [movable, scoped, withheld, notes] = [
    able("move"),
    able("set_branches"),
    able("set_dsh_only"),
    able("rename"),
  ];
  const one = chosen.length === 1 ? chosen[0] : undefined;
  const dsh_only = !withheld.every((row) => tagsOf(row)?.dsh_only);
  const remembered = able("edit").filter(({ kind }) =>
    ["note", "fact", "entity", "document", "index_text"].includes(kind),
  );
  // Several texts have no editor in place, so the key that edits opens them side by side.
  const correcting = one ? ["c"] : ["c", "e"];
  const when = (
    wanted: unknown,
    id: string,
    icon: Command["icon"],
    keys: string[],
    run: Command["run"],
  ): Command[] =>
    wanted ? [{ id, label: t(`library-${id}`, { on: String(dsh_only) }), icon, keys, run }] : [];
  return {
    main: [
      ...when(remembered.length, "correct", SpellCheck, correcting, () => correct(remembered, follow)).map(
        (command) => ({ ...command, note: t("verb-correct") }),
      ),
      ...when(movable.length, "move", CornerUpRight, ["m"], (anchor) => move(movable, false, follow, anchor)),
    ],
    more: [
      ...when(
        one && notes.length,
        "details",
        TextCursorInput,
        ["shift+e", "f2"],
        () => one && details(one, follow),
      ),
      ...when(notes.length, "set-type", Tag, ["t"], (anchor) => setType(notes, follow, anchor)),
      ...when(scoped.length, "branches", GitBranch, ["b"], (anchor) => setBranches(scoped, follow, anchor)),
      ...when(withheld.length, "dsh-only", Lock, ["d"], () => set(withheld, { dsh_only }, follow)),
      ...when(movable.length, "copy", Copy, ["shift+m"], (anchor) => move(movable, true, follow, anchor)),
    ],
  };
}
