<!-- @component A note as it was written, with its description set apart from its text. -->
<script lang="ts">
  import type { NoteSource } from "@/api/bindings";
  import Runs from "@/items/Runs.svelte";
  import { t } from "@/words/words.svelte";

  let { note, brief }: { note: NoteSource; brief: boolean } = $props();

  const fields = $derived(
    [
      { label: t("library-field-description"), runs: note.description },
      { label: t("search-item_type"), runs: note.note_type },
      { label: t("inbox-other-fields"), runs: note.other },
    ].filter(({ runs }) => runs.some(({ text }) => text)),
  );
</script>

{#if fields.length}
  <dl>
    {#each fields as { label, runs } (label)}
      <dt class="faint small">{label}</dt>
      <dd class="selectable"><Runs {runs} /></dd>
    {/each}
  </dl>
{/if}
<p class="reading selectable"><Runs runs={note.text} {brief} /></p>

<style>
  dl {
    display: grid;
    grid-template-columns: max-content minmax(0, 1fr);
    gap: 2px var(--space-3);
    margin-bottom: var(--space-3);
    padding-bottom: var(--space-3);
    border-bottom: var(--hairline);
  }

  dd {
    color: var(--text-soft);
    white-space: pre-wrap;
  }
</style>
