import Calendar from "@lucide/svelte/icons/calendar";
import Check from "@lucide/svelte/icons/check";
import CircleDot from "@lucide/svelte/icons/circle-dot";
import Grid2x2 from "@lucide/svelte/icons/grid-2x2";
import RotateCcw from "@lucide/svelte/icons/rotate-ccw";
import Tag from "@lucide/svelte/icons/tag";
import { act } from "@/actions/act";
import type { Fields, Id, Row } from "@/api/bindings";
import type { Command } from "@/commands/commands.svelte";
import { type Option, pick, type Question } from "@/components/pick";
import { allowed } from "@/items/commands";
import type { List } from "@/lists/list.svelte";
import { day, dayFromToday, weekday } from "@/words/time";
import { t } from "@/words/words.svelte";
import { edited } from "./shown.svelte";
import { quadrantName, QUADRANTS, statusOptions, todoOf } from "./todo";

/** How far ahead days are listed. Any other can be typed. */
const DAYS_OFFERED = 92;
const ICONS = { status: CircleDot, quadrant: Grid2x2, due: Calendar, category: Tag };
const KEYS = { status: "s", quadrant: "m", due: "t", category: "c" };

export type Property = keyof typeof ICONS;

/** The todos of the latest edit. A quick next edit of them holds a version that the person's own has replaced. */
let justEdited = new Set<Id>();

/** Sets fields of some todos, and keeps the selection on them. */
export type Change = (rows: Row[], fields: Fields) => Promise<boolean>;

export function setFields(rows: Row[], fields: Fields): Promise<boolean> {
  const items = rows.map(({ id, version }) => ({
    id,
    version: justEdited.has(id) ? undefined : version,
    fields,
  }));
  justEdited = new Set(rows.map(({ id }) => id));
  edited.ids = [...justEdited];
  return act({ action: "edit", items });
}

function dueOptions(): Option<string>[] {
  const days = Array.from({ length: DAYS_OFFERED }, (_, ahead) => dayFromToday(ahead));
  const dated = days.map((value, ahead) => ({
    value,
    label: ahead < 2 ? day(value) : weekday(value),
    hint: value,
  }));
  return [...dated.slice(0, 2), { value: "", label: t("todos-no-due") }, ...dated.slice(2)];
}

function questionOf(
  property: Property,
  categories: string[],
): Pick<Question<string>, "more"> & { options: Option<string>[] } {
  const unlisted = (options: Option<string>[], fits: RegExp) => (typed: string) =>
    fits.test(typed) && !options.some(({ value }) => value === typed)
      ? [{ value: typed, label: typed, hint: t("ui-new") }]
      : [];
  switch (property) {
    case "status":
      return { options: statusOptions() };
    case "quadrant":
      return {
        options: QUADRANTS.map((value, index) => ({
          value,
          label: quadrantName(value),
          hint: `${(index + 1) % 5}`,
        })),
      };
    case "due":
      return { options: dueOptions(), more: unlisted(dueOptions(), /^\d{4}-\d\d-\d\d$/) };
    case "category": {
      const options = [
        { value: "", label: t("todos-no-category") },
        ...categories.map((value) => ({ value, label: value })),
      ];
      return { options, more: unlisted(options, /./) };
    }
  }
}

/** One command for each property, which asks for its new value. */
export function propertyCommands(
  chosen: Row[],
  categories: string[],
  change: Change,
): (Command & { id: Property })[] {
  const rows = chosen.filter((row) => row.can.includes("edit"));
  const [first] = rows;
  if (!first) return [];
  return (Object.keys(ICONS) as Property[]).map((id) => {
    const run = async (anchor?: HTMLElement) => {
      const { options, more } = questionOf(id, categories);
      const now = rows.length === 1 ? (todoOf(first)?.[id] ?? "") : undefined;
      const marked = options.map((option) => ({ ...option, chosen: option.value === now }));
      const answer = await pick({ title: t(`todos-${id}`), options: marked, more, anchor });
      if (answer && answer.value !== now) await change(rows, { [id]: answer.value });
    };
    return { id, label: t(`todos-set-${id}`), icon: ICONS[id], keys: [KEYS[id]], run };
  });
}

/** `1` to `4` put the chosen todos in a quadrant, and `0` takes them out. */
export function quadrantCommands(chosen: Row[], change: Change): Command[] {
  return QUADRANTS.flatMap((quadrant, index) =>
    allowed(chosen, "edit", (rows) => ({
      id: `quadrant-${quadrant}`,
      label: quadrantName(quadrant),
      icon: Grid2x2,
      keys: [`${(index + 1) % 5}`],
      run: () => change(rows, { quadrant }),
    })),
  );
}

export function finish(list: List<Row>, chosen: Row[]): Command[] {
  return allowed(chosen, "edit", (rows) => {
    if (rows.every((row) => todoOf(row)?.status === "done")) {
      const run = () => setFields(rows, { status: "pending" });
      return { id: "reopen", label: t("todos-reopen"), icon: RotateCcw, keys: ["d"], run };
    }
    const run = () =>
      list.decide(rows, () => {
        const saved = setFields(rows, { status: "done" });
        // The selection has moved on, so these may leave the list.
        edited.ids = [];
        return saved;
      });
    return { id: "done", label: t("todos-finish"), icon: Check, keys: ["d"], run };
  });
}
