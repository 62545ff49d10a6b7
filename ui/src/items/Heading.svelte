<!-- @component The top of an item's detail: where it belongs, its name if it has one, and its tags. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Row } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import { plain } from "@/words/plain";
  import { t } from "@/words/words.svelte";
  import { ICONS, isNamed, tagsOf } from "./kinds";
  import Limits from "./Limits.svelte";

  interface Props {
    row: Row;
    about: string;
    /** Stands in for the item's own, once the person has changed them. */
    branches?: string[];
    /** Further badges. */
    children?: Snippet;
  }

  let { row, about, branches, children }: Props = $props();

  const Icon = $derived(ICONS[row.kind]);
  const section = $derived(row.details.of === "document" ? row.details.category : tagsOf(row)?.section);
</script>

<header>
  <div class="about faint small">
    <Icon />
    <span class="grow">{section && section !== tagsOf(row)?.folder ? `${about} · ${section}` : about}</span>
  </div>
  {#if isNamed(row)}<h2 class="selectable">{plain(row.title)}</h2>{/if}
  <div class="tags">
    {@render children?.()}
    {#if row.archived}<Badge label={t("ui-archived")} />{/if}
    <Limits {row} {branches} />
  </div>
</header>

<style>
  header {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
    margin-bottom: calc(-1 * var(--space-2));
  }

  .about {
    display: flex;
    gap: 6px;
    overflow-wrap: anywhere;
  }

  .about :global(.lucide) {
    width: 14px;
    height: 20px;
  }

  h2 {
    font-size: var(--size-title);
    line-height: 24px;
  }

  .tags {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
  }

  .tags:not(:has(:global(*))) {
    display: none;
  }
</style>
