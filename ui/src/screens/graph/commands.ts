// What a person can do to a graph's entities and relations.
import ArrowLeftRight from "@lucide/svelte/icons/arrow-left-right";
import Copy from "@lucide/svelte/icons/copy";
import FolderInput from "@lucide/svelte/icons/folder-input";
import Merge from "@lucide/svelte/icons/merge";
import Pencil from "@lucide/svelte/icons/pencil";
import Plus from "@lucide/svelte/icons/plus";
import Spline from "@lucide/svelte/icons/spline";
import Tag from "@lucide/svelte/icons/tag";
import Trash2 from "@lucide/svelte/icons/trash-2";
import { mayWriteTo } from "@/actions/places";
import type { EntityRow, GraphAction, GraphChange, GraphRow, Id, Relation } from "@/api/bindings";
import { call } from "@/api/desktop";
import type { Command } from "@/commands/commands.svelte";
import { show } from "@/components/dialogs";
import { type Option, pick } from "@/components/pick";
import type { List } from "@/lists/list.svelte";
import { dotted, t } from "@/words/words.svelte";
import Ask, { type Field } from "./Ask.svelte";
import Confirm from "./Confirm.svelte";
import { type Done, send } from "./send";

const OFFERED = 30;

/** What the commands work on. */
export interface Scene {
  graph: GraphRow;
  others: GraphRow[];
  list: List<EntityRow>;
  select: Done;
}

export function graphOption(graph: GraphRow): Option<Id> {
  return {
    value: graph.id,
    label: dotted(graph.place, graph.name),
    hint: t("count-entity", { count: graph.counts.entities }),
  };
}

/** Asks for one of a graph's entities, searching as the person types. */
export async function pickEntity(store: Id, title: string, but: Id[], anchor?: HTMLElement) {
  const more = async (text: string) => {
    const { rows } = await call("graph_entities", { store, text, limit: OFFERED });
    return rows
      .filter(({ id }) => !but.includes(id))
      .map((row) => ({ value: row, label: row.title, hint: row.entity_type }));
  };
  return (await pick({ title, options: [], more, anchor }))?.value;
}

/** A change that is refused if one of `rows` is no longer as it was shown. */
function actionOn(graph: GraphRow, rows: EntityRow[], change: GraphChange): GraphAction {
  return { store: graph.id, change, seen: rows.map((row) => [row.title, row.version]) };
}

function typeField(types: [string, number][], value?: string): Field {
  return { label: t("graph-type"), value, known: types.map(([type]) => type) };
}

function ask(
  graph: GraphRow,
  title: string,
  fields: Field[],
  change: (values: string[]) => GraphChange,
  done?: Done,
) {
  return show(Ask, {
    title,
    fields,
    done,
    action: (values: string[]) => ({ store: graph.id, change: change(values) }),
  });
}

export function create({ graph, select }: Scene): Command {
  const label = t("graph-new");
  const fields = [{ label: t("graph-name") }, typeField(graph.entity_types)];
  const change = ([name = "", entityType = ""]: string[]): GraphChange => ({
    change: "create_entities",
    entities: [{ name, entityType, observations: [] }],
  });
  const run = async () => (await mayWriteTo(graph)) && ask(graph, label, fields, change, select);
  return { id: "new", label, icon: Plus, keys: ["n"], run };
}

export function rename({ graph, select }: Scene, { title: name }: EntityRow): Command {
  const label = t("graph-rename");
  const run = () =>
    ask(
      graph,
      label,
      [{ label: t("graph-name"), value: name }],
      ([to = ""]) => ({ change: "rename", name, to }),
      select,
    );
  return { id: "rename", label, icon: Pencil, keys: ["e"], run };
}

export function relate({ graph }: Scene, { title: from }: EntityRow): Command {
  const run = async (anchor?: HTMLElement) => {
    const to = (await pickEntity(graph.id, t("graph-relate-to", { name: from }), [], anchor))?.title;
    if (to === undefined) return;
    await ask(graph, `${from} → ${to}`, [typeField(graph.relation_types)], ([relationType = ""]) => ({
      change: "create_relations",
      relations: [{ from, to, relationType }],
    }));
  };
  return { id: "relate", label: t("graph-relate"), icon: Spline, keys: ["l"], run };
}

export function retype({ graph }: Scene, rows: EntityRow[]): Command {
  const label = t("graph-retype");
  const names = rows.map(({ title }) => title);
  const run = () =>
    ask(graph, label, [typeField(graph.entity_types, rows[0]?.entity_type)], ([to = ""]) => ({
      change: "retype",
      names,
      to,
    }));
  return { id: "retype", label, icon: Tag, keys: ["t"], run };
}

/** One entity is merged into any other, and several into one of themselves. */
export function merge({ graph, list, select }: Scene, rows: EntityRow[]): Command {
  const run = async (anchor?: HTMLElement) => {
    const options = rows.map((row) => ({ value: row, label: row.title, hint: row.entity_type }));
    const kept =
      rows.length > 1
        ? (await pick({ title: t("graph-merge-keep"), options, anchor }))?.value
        : await pickEntity(
            graph.id,
            t("graph-merge-into", { name: rows[0]?.title }),
            rows.map(({ id }) => id),
            anchor,
          );
    if (!kept) return;
    const [names, into] = [rows.map(({ title }) => title), kept.title];
    const action = actionOn(graph, [...rows, kept], { change: "merge", names, into });
    const words = {
      title: t("graph-merge-title", { name: into }),
      text: t("graph-merge-text", { name: into }),
    };
    if (!(await show(Confirm, { ...words, verb: t("graph-merge-verb"), action }))) return;
    await send(action, () => {
      list.ticked.clear();
      select(kept.id);
    });
  };
  return { id: "merge", label: t("graph-merge"), icon: Merge, keys: ["shift+m"], run };
}

export function remove({ graph, list }: Scene, rows: EntityRow[]): Command {
  const run = async () => {
    const action = actionOn(graph, rows, {
      change: "delete_entities",
      entityNames: rows.map(({ title }) => title),
    });
    const title = t("graph-delete-title", { count: rows.length, name: rows[0]?.title });
    const alone = rows.every((row) => row.relations === 0);
    if (alone || (await show(Confirm, { title, verb: t("ui-delete"), action })))
      await list.decide(rows, () => send(action));
  };
  return { id: "delete", label: t("ui-delete"), icon: Trash2, keys: ["delete", "mod+backspace"], run };
}

export function transfers({ graph, others, list }: Scene, rows: EntityRow[]): Command[] {
  const command = (change: "copy" | "move") => {
    const run = async (anchor?: HTMLElement) => {
      const to = await pick({ title: t("graph-choose"), options: others.map(graphOption), anchor });
      if (!to) return;
      const action = actionOn(graph, rows, { change, names: rows.map(({ title }) => title), to: to.value });
      const title = t(`graph-${change}-title`, { graph: to.label });
      if (
        !(await show(Confirm, {
          title,
          text: t("graph-transfer-text"),
          verb: t(`graph-${change}-verb`),
          action,
        }))
      )
        return;
      await (change === "move" ? list.decide(rows, () => send(action)) : send(action));
    };
    return { id: change, label: t(`graph-${change}`), run };
  };
  if (others.length === 0) return [];
  return [
    { ...command("move"), icon: FolderInput, keys: ["m"] },
    { ...command("copy"), icon: Copy, keys: ["c"] },
  ];
}

export function onRelation(graph: GraphRow, relation: Relation): Command[] {
  const { from, to, relationType } = relation;
  const edit = (changed: Partial<Relation>): GraphChange => ({
    change: "edit_relation",
    relation,
    to: { ...relation, ...changed },
  });
  const make = (change: GraphChange) => send({ store: graph.id, change });
  const field = typeField(graph.relation_types, relationType);
  return [
    {
      id: "retype-relation",
      label: t("graph-retype"),
      icon: Tag,
      run: () => ask(graph, `${from} → ${to}`, [field], ([relationType]) => edit({ relationType })),
    },
    {
      id: "reverse",
      label: t("graph-reverse"),
      icon: ArrowLeftRight,
      run: () => make(edit({ from: to, to: from })),
    },
    {
      id: "delete-relation",
      label: t("ui-delete"),
      icon: Trash2,
      run: () => make({ change: "delete_relations", relations: [relation] }),
    },
  ];
}
