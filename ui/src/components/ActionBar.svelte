<!-- @component The foot of a detail pane: a button for each main command and a menu of the rest. It offers their keys too. -->
<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import { type Command, offer } from "@/commands/commands.svelte";
  import { pickCommand } from "@/commands/menu";
  import { t } from "@/words/words.svelte";
  import Button from "./Button.svelte";
  import CommandButton from "./CommandButton.svelte";

  let { main, more = [] }: { main: Command[]; more?: Command[] } = $props();

  let height = $state(0);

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
    <Button
      label={t("ui-more")}
      icon={Ellipsis}
      look="quiet"
      compact
      aria-haspopup="listbox"
      data-command="more"
      onclick={(event) => pickCommand(t("ui-more"), more, event.currentTarget)}
    />
  {/if}
</div>

<style>
  .bar {
    display: flex;
    flex: none;
    align-items: end;
    gap: var(--space-2);
    padding: 10px var(--space-3) 10px var(--space-4);
    border-top: var(--hairline);
  }

  .main {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 6px;
    min-width: 0;
  }
</style>
