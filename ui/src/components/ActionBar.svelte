<!-- @component The foot of a detail pane: a button for each main command and a menu of the rest. It offers their keys too. -->
<script lang="ts">
  import { type Command, offer } from "@/commands/commands.svelte";
  import { t } from "@/words/words.svelte";
  import CommandButton from "./CommandButton.svelte";
  import MoreButton from "./MoreButton.svelte";

  let { main, more = [] }: { main: Command[]; more?: Command[] } = $props();

  let height = $state(0);

  // The menu has the buttons' commands too, where that tells them from the others.
  const menu = $derived(
    [...main.filter(({ note }) => note), ...more].toSorted((a, b) => Number(!a.note) - Number(!b.note)),
  );

  offer(() => [...main, ...more], { first: true });

  // Toasts stand above the bar, never over its buttons.
  $effect(() => {
    const { style } = document.documentElement;
    style.setProperty("--action-bar", `${height}px`);
    return () => style.removeProperty("--action-bar");
  });
</script>

<div class="bar" role="group" aria-label={t("ui-actions")} bind:offsetHeight={height}>
  <div class="main">
    {#each main as command, index (command.id)}
      <CommandButton {command} look={index === 0 ? "primary" : "plain"} />
    {/each}
  </div>
  {#if more.length}
    <MoreButton id="more" label={t("ui-more")} commands={menu} />
  {/if}
</div>

<style>
  .bar {
    --margin: calc((100% - var(--measure)) / 2 + var(--space-8));

    display: flex;
    flex: none;
    align-items: end;
    gap: var(--space-2);
    /* The buttons line up with the page's column of text, however wide the pane. */
    padding: 10px max(var(--space-3), var(--margin)) 10px max(var(--space-4), var(--margin));
    border-top: var(--hairline);
  }

  .main {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 6px;
    min-width: 0;
  }

  /* On a large monitor the foot of the pane is far from the text, which starts at its top. */
  @media (width >= 1600px) and (height >= 900px) {
    .bar {
      order: -1;
      border-top: 0;
      border-bottom: var(--hairline);
    }
  }

  @media (width < 800px) {
    .bar {
      gap: 0;
      padding: var(--space-1) var(--space-1) var(--space-1) var(--space-2);
    }

    .main {
      gap: var(--space-1);
    }
  }
</style>
