<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import FileX from "@lucide/svelte/icons/file-x";
  import { untrack } from "svelte";
  import ConflictingLines from "@/actions/ConflictingLines.svelte";
  import KeepButtons from "@/actions/KeepButtons.svelte";
  import { offer } from "@/commands/commands.svelte";
  import Button from "@/components/Button.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import Notice from "@/components/Notice.svelte";
  import Refused from "@/components/Refused.svelte";
  import { openFolder, openInEditor } from "@/items/commands";
  import { bytes, say, t } from "@/words/words.svelte";
  import { Pad } from "./pad.svelte";

  /** The size is worth a glance only from this share of the limit. */
  const SIZE_SHOWN_FROM = 0.5;

  const pad = new Pad();
  let field = $state<HTMLTextAreaElement>();

  const size = $derived(new Blob([pad.text]).size);
  const commands = $derived(pad.file?.item ? [openInEditor(pad.file.item), openFolder(pad.file.store)] : []);

  offer(() => [{ id: "edit", label: t("ui-edit"), keys: ["e"], run: () => field?.focus() }, ...commands]);

  // An outside change replaces only the part that differs, so the caret and the scroll position stay.
  $effect(() => {
    if (!field) return;
    const [old, text] = [field.value, pad.text.replaceAll("\r\n", "\n")];
    if (old === text) return;
    const shortest = Math.min(old.length, text.length);
    let [start, end] = [0, 0];
    while (start < shortest && old[start] === text[start]) start += 1;
    while (end < shortest - start && old.at(-1 - end) === text.at(-1 - end)) end += 1;
    field.setRangeText(
      text.slice(start, text.length - end),
      start,
      old.length - end,
      old ? "preserve" : "end",
    );
  });

  $effect(() => {
    if (field) untrack(() => field?.focus());
  });
</script>

<Header title={t("nav-scratch")}>
  <span class="cut faint">{t("pad-private")}</span>
  {#snippet tools()}
    {#if pad.file && size > pad.file.limit * SIZE_SHOWN_FROM}
      <span class="faint small figures">{bytes(size)} / {bytes(pad.file.limit)}</span>
    {/if}
    {#if !pad.saved && pad.file?.present === false}
      <Button label={t("ui-save")} onclick={() => pad.save({ askAgain: true })} />
    {:else if pad.file?.item || !pad.saved}
      <span class="inline faint small state" data-saved={pad.saved}>
        {#if pad.saved}<Check />{/if}
        {t(pad.saved ? "pad-saved" : pad.refusal ? "pad-unsaved" : "pad-saving")}
      </span>
    {/if}
    {#each commands as command (command.id)}<CommandButton {command} look="quiet" compact />{/each}
  {/snippet}
</Header>

{#if pad.file?.trouble}
  <Empty icon={FileX} title={t("pad-trouble")} text={say(pad.file.trouble)}>
    <CommandButton command={openFolder(pad.file.store)} />
  </Empty>
{:else if pad.file}
  <textarea
    aria-label={t("nav-scratch")}
    placeholder={t("pad-placeholder")}
    oninput={(event) => pad.type(event.currentTarget.value)}
    onblur={() => pad.file?.present && pad.save()}
    bind:this={field}></textarea>
  {#if pad.refusal}
    <div class="trouble">
      {#if pad.refusal.code === "edit_conflict"}
        {const { conflict } = $derived(pad.refusal)}
        <Notice tone="warn" text={t("pad-conflict")}>
          <KeepButtons {conflict} onchoose={(keep) => pad.keep(keep, conflict)} />
        </Notice>
        <ConflictingLines {conflict} />
      {:else}
        <Refused refusal={pad.refusal} />
      {/if}
    </div>
  {/if}
{/if}

<style>
  textarea {
    flex: 1;
    min-height: 0;
    padding: var(--space-6) max(var(--space-6), (100% - var(--measure)) / 2) 80px;
    outline: none;
    font-size: var(--size-reading);
    line-height: 24px;
  }

  .state {
    flex: none;
    gap: var(--space-1);
    margin-inline: var(--space-2);
  }

  .trouble {
    display: grid;
    gap: var(--space-3);
    padding: var(--space-4);
    border-top: var(--hairline);
  }
</style>
