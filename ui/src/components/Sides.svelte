<!-- @component Texts that cannot both stand, side by side. -->
<script lang="ts">
  import { t } from "@/words/words.svelte";
  import Long from "./Long.svelte";
  import Section from "./Section.svelte";

  let { sides }: { sides: { title: string; text: string }[] } = $props();
</script>

<div class="sides">
  {#each sides as { title, text } (title)}
    <Section {title}>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be within reach of the keyboard) -->
      <pre class={["source selectable", { faint: !text }]} tabindex="0"><Long
          text={text || t("ui-nothing")}
        /></pre>
    </Section>
  {/each}
</div>

<style>
  .sides {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: var(--space-3);
  }

  pre {
    flex: 1;
    max-height: 36vh;
    padding: var(--space-2) var(--space-3);
    overflow-y: auto;
    border: var(--hairline);
    border-radius: var(--radius);
    background: var(--surface-sunk);
  }
</style>
