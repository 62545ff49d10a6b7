<!-- @component A set of changes: by item, then on request as the exact lines of each file. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { Snippet } from "svelte";
  import type { FileDiff, ItemDiff } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import { t } from "@/words/words.svelte";
  import FileChange from "./FileChange.svelte";
  import ItemChange from "./ItemChange.svelte";

  /** Drawn at a time, so that moving through a list of large changes stays quick. */
  const BATCH = 25;

  interface Props {
    changes: { items: ItemDiff[]; more: number; files: FileDiff[] };
    /** Buttons for one item. */
    tools?: Snippet<[ItemDiff]>;
  }

  let { changes, tools }: Props = $props();

  let drawn = $state({ items: BATCH, files: BATCH });
  let exact = $state(false);
</script>

{#snippet more(part: "items" | "files")}
  {const count = $derived(changes[part].length - drawn[part])}
  {#if count > 0}
    <div>
      <Button label={t("ui-show-more", { count })} look="quiet" onclick={() => (drawn[part] += 4 * BATCH)} />
    </div>
  {/if}
{/snippet}

<div class="changes">
  {#each changes.items.slice(0, drawn.items) as diff, index (index)}
    <ItemChange {diff}>{@render tools?.(diff)}</ItemChange>
  {/each}
  {@render more("items")}
  {#if changes.more && drawn.items >= changes.items.length}
    <p class="faint">{t("ui-and-more", { count: changes.more })}</p>
  {/if}
  {#if changes.items.length && changes.files.length}
    <div>
      <Button
        label={t("activity-exact", { count: changes.files.length })}
        icon={exact ? ChevronDown : ChevronRight}
        look="quiet"
        aria-expanded={exact}
        onclick={() => (exact = !exact)}
      />
    </div>
  {/if}
  {#if exact || !changes.items.length}
    {#each changes.files.slice(0, drawn.files) as file, index (index)}<FileChange {file} />{/each}
    {@render more("files")}
  {/if}
</div>

<style>
  .changes {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
  }
</style>
