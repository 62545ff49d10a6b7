<script lang="ts">
  import LibraryBig from "@lucide/svelte/icons/library-big";
  import RotateCcw from "@lucide/svelte/icons/rotate-ccw";
  import Undo2 from "@lucide/svelte/icons/undo-2";
  import { act, undo } from "@/actions/act";
  import type { ItemDiff, Place } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import type { Command } from "@/commands/commands.svelte";
  import ActionBar from "@/components/ActionBar.svelte";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import { show } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import Page from "@/components/Page.svelte";
  import { pick } from "@/components/pick";
  import Refused from "@/components/Refused.svelte";
  import { OPEN_KEY, turnCommand } from "@/conversations/commands";
  import { sentenceOf } from "@/conversations/words";
  import Write from "@/conversations/Write.svelte";
  import Changes from "@/items/Changes.svelte";
  import { forget } from "@/items/commands";
  import { showItem } from "@/shell/router.svelte";
  import { moment } from "@/words/time";
  import { dotted, say, t } from "@/words/words.svelte";
  import Rewind from "./Rewind.svelte";
  import type { Authored } from "./timeline";

  let { operation, isNew, places }: { operation: Authored; isNew: boolean; places: Place[] } = $props();

  const view = live("operation", () => operation.id);
  const forgotten = live("is_forgotten", () => operation.id);

  const stores = $derived(
    places.flatMap((place) =>
      place.stores
        .filter(({ id }) => operation.stores.includes(id))
        .map((store) => ({ value: store.id, label: dotted(place.name, store.name) })),
    ),
  );

  async function rewind(anchor?: HTMLElement) {
    const from = operation;
    const store =
      stores.length > 1 ? await pick({ title: t("library-store"), options: stores, anchor }) : stores[0];
    if (store) await show(Rewind, { store: store.value, name: store.label, operation: from });
  }

  const commands = $derived.by(() => {
    const { id, undone_by } = operation;
    const label = t(undone_by === null ? "activity-undo" : "ui-redo");
    const main: Command[] = [];
    if (!forgotten.value)
      main.push({ id: "revert", label, icon: Undo2, keys: ["r"], run: () => undo(undone_by ?? id) });
    if (stores.length > 0)
      main.push({
        id: "rewind",
        label: t("activity-rewind"),
        icon: RotateCcw,
        keys: ["shift+r"],
        run: rewind,
      });
    return main;
  });
</script>

{#snippet tools({ row, fate }: ItemDiff)}
  <span class="tools">
    {#if fate !== "added"}
      <Button
        label={t(fate === "removed" ? "activity-bring-back" : "activity-restore-before")}
        look="quiet"
        data-command="bring-back"
        onclick={() => act({ action: "bring_back", operation: operation.id, item: row.id })}
      />
    {/if}
    {#if fate !== "removed"}
      <Button
        label={t("ui-show-in-library")}
        icon={LibraryBig}
        look="quiet"
        compact
        onclick={() => showItem(row.id)}
      />
    {/if}
    {#each forget([row], operation.id) as command (command.id)}
      <CommandButton {command} look="quiet" compact />
    {/each}
  </span>
{/snippet}

{#key operation.id}
  <Page label={say(operation.summary)}>
    <header>
      <p class="inline faint small">
        {dotted(operation.author?.agent ?? t(`activity-actor-${operation.actor}`), moment(operation.time))}
        {#if isNew}<Badge tone="accent" label={t("activity-new")} />{/if}
        {#if operation.undone_by !== null}<Badge label={t("activity-undone")} />{/if}
      </p>
      <h2 class="selectable">{say(operation.summary)}</h2>
    </header>
    {#if operation.author}
      <Write
        origin={operation.author}
        sentence={sentenceOf("made-change", operation.author)}
        keys={OPEN_KEY}
      />
    {/if}
    {#if operation.weight === "alarming" && operation.undone_by === null}
      <Notice tone="warn" text={t("activity-alarming-text")} />
    {/if}
    <Refused refusal={view.refusal} />
    {#if forgotten.value}
      <p class="faint">{t("activity-forgotten")}</p>
    {:else if view.value?.files.length === 0}
      <p class="faint">{t("activity-no-files")}</p>
    {:else if view.value}
      <Changes changes={view.value} {tools} />
    {/if}
  </Page>
{/key}
<ActionBar main={commands} more={operation.author?.turn ? [turnCommand(operation.author.turn)] : []} />

<style>
  header p {
    flex-wrap: wrap;
    row-gap: 0;
  }

  h2 {
    margin-top: var(--space-2);
    font-size: var(--size-title);
    line-height: 24px;
  }

  .tools {
    display: flex;
    flex-wrap: wrap;
    max-width: 100%;
  }
</style>
