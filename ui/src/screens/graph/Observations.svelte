<script lang="ts">
  import CornerUpRight from "@lucide/svelte/icons/corner-up-right";
  import Pencil from "@lucide/svelte/icons/pencil";
  import Trash2 from "@lucide/svelte/icons/trash-2";
  import type { EntityView, Id, ObservationRow } from "@/api/bindings";
  import { draftKey, drafts } from "@/api/drafts.svelte";
  import { live } from "@/api/live.svelte";
  import { type Command, offer } from "@/commands/commands.svelte";
  import { isComposing } from "@/commands/keys";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import { gradually } from "@/components/gradually.svelte";
  import Notice from "@/components/Notice.svelte";
  import Section from "@/components/Section.svelte";
  import Editor from "@/items/Editor.svelte";
  import Runs from "@/items/Runs.svelte";
  import { moment } from "@/words/time";
  import { t } from "@/words/words.svelte";
  import { pickEntity } from "./commands";
  import Line from "./Line.svelte";
  import { send } from "./send";

  const BATCH = 50;

  let { store, entity }: { store: Id; entity: EntityView } = $props();

  let drawn = $state(BATCH);
  let wanted = $state<Id>();
  let adder: HTMLElement;

  const { id, title: name } = $derived(entity.row);
  const seen = live("graph_first_seen", () => ({ store, name }));
  const lines = gradually(() => entity.observations.slice(0, drawn), 6);
  const adding = $derived(draftKey("graph", id));
  const keyOf = (row: ObservationRow) => `${adding}:${row.id}`;
  const editing = $derived(
    wanted ?? entity.observations.find((row) => drafts.text(keyOf(row)) !== undefined)?.id,
  );
  /** The drafts of observations that were reworded or removed while they were being edited. */
  const orphans = $derived(
    drafts
      .all()
      .filter(
        ([key]) => key.startsWith(`${adding}:`) && !entity.observations.some((row) => keyOf(row) === key),
      ),
  );

  function addOrphan(key: string, typed: string) {
    const observations = [{ entityName: name, contents: [typed.trim()] }];
    void send({ store, change: { change: "add_observations", observations } }, () =>
      drafts.settle(key, typed),
    );
  }

  function add() {
    const [key, typed] = [adding, drafts.text(adding)];
    if (!typed?.trim()) return;
    const observations = [{ entityName: name, contents: [typed.trim()] }];
    // What was typed on while it was being saved is the next observation.
    const saved = () => drafts.set(key, drafts.text(key)?.replace(typed, "") ?? "", "");
    void send({ store, change: { change: "add_observations", observations } }, saved);
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    add();
  }

  function reword(row: ObservationRow) {
    const [key, typed] = [keyOf(row), drafts.text(keyOf(row))];
    const saved = () => {
      drafts.settle(key, typed);
      wanted = undefined;
    };
    if (typed === undefined) saved();
    else void send({ store, change: { change: "edit_observation", name, old: row.text, new: typed } }, saved);
  }

  function commands(row: ObservationRow): Command[] {
    const [from, observations] = [name, [row.text]];
    const move = async (anchor?: HTMLElement) => {
      const to = await pickEntity(store, t("graph-move-observation"), [id], anchor);
      if (to)
        await send({ store, change: { change: "move_observations", from, to: to.title, observations } });
    };
    const remove = () =>
      send({
        store,
        change: { change: "delete_observations", deletions: [{ entityName: from, observations }] },
      });
    return [
      { id: "edit-observation", label: t("ui-edit"), icon: Pencil, run: () => (wanted = row.id) },
      { id: "move-observation", label: t("graph-move-observation"), icon: CornerUpRight, run: move },
      { id: "delete-observation", label: t("ui-delete"), icon: Trash2, run: remove },
    ];
  }

  offer(() => [{ id: "observe", label: t("graph-observe"), keys: ["a"], run: () => adder.focus() }]);
</script>

<Section title={t("count-observation", { count: entity.observations.length })}>
  <ul class="card">
    {#each lines.rows as row (row.id)}
      {const first = $derived(seen.value?.[row.id])}
      {#if row.id === editing}
        <li class="editing">
          <Editor
            draft={keyOf(row)}
            text={row.text}
            wanted={row.id === wanted}
            save={{ label: t("ui-save"), run: () => reword(row) }}
            onclose={() => (wanted = undefined)}
          />
        </li>
      {:else}
        <Line commands={commands(row)}>
          <p class="selectable">
            <Runs runs={row.kept} />{#if row.cut.length}<mark><Runs runs={row.cut} /></mark>{/if}
          </p>
          {#if first || row.hidden || row.cut.length}
            <div class="inline small faint marks">
              {#if first}<span>
                  {t(first.operation === null ? "graph-seen-before" : "graph-first-seen", {
                    time: moment(first.time),
                  })}
                </span>{/if}
              {#if row.cut.length}<Badge tone="warn" label={t("graph-cut-mark")} />{/if}
              {#if row.hidden}<Badge label={t("graph-hidden")} />{/if}
            </div>
          {/if}
        </Line>
      {/if}
    {/each}
    {#each orphans as [key, typed] (key)}
      <li class="editing orphan">
        <Notice tone="warn" text={t("editing-observation-gone")} />
        <Editor
          draft={key}
          text={undefined}
          wanted={key === `${adding}:${wanted}`}
          save={{ label: t("editing-add-as-new"), run: () => addOrphan(key, typed) }}
          onclose={() => (wanted = undefined)}
        />
      </li>
    {/each}
    {#if entity.observations.length > drawn}
      <li>
        <Button
          label={t("ui-show-more", { count: entity.observations.length - drawn })}
          look="quiet"
          onclick={() => (drawn += 4 * BATCH)}
        />
      </li>
    {/if}
    <li class="inline adder">
      <input
        class="grow"
        aria-label={t("graph-observe")}
        placeholder={t("graph-observe")}
        value={drafts.text(adding) ?? ""}
        oninput={(event) => drafts.set(adding, event.currentTarget.value, "")}
        {onkeydown}
        bind:this={adder}
      />
      {#if drafts.text(adding)}<Button label={t("ui-add")} keys="enter" look="quiet" onclick={add} />{/if}
    </li>
  </ul>
  {#if entity.observations.some((row) => row.hidden)}<p class="small faint">{t("graph-hidden-why")}</p>{/if}
</Section>

<style>
  p {
    white-space: pre-wrap;
  }

  mark {
    background: var(--warn-wash);
    color: var(--warn);
  }

  .marks {
    flex-wrap: wrap;
    row-gap: 0;
  }

  .editing {
    padding: var(--space-2);
  }

  .orphan {
    display: grid;
    gap: var(--space-2);
  }

  .adder {
    gap: 0;
  }

  input {
    padding: 6px var(--space-3);
    border-radius: 0 0 var(--radius-large) var(--radius-large);
    outline-offset: -2px;
  }
</style>
