<!-- @component A row of a card, whose buttons show when it is pointed at or has the focus. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Command } from "@/commands/commands.svelte";
  import CommandButton from "@/components/CommandButton.svelte";

  let { commands, children }: { commands: Command[]; children: Snippet } = $props();
</script>

<li>
  {@render children()}
  <span class="buttons">
    {#each commands as command (command.id)}<CommandButton {command} look="quiet" compact />{/each}
  </span>
</li>

<style>
  li {
    position: relative;
    padding: 6px var(--space-3);
  }

  .buttons {
    position: absolute;
    top: 2px;
    right: 2px;
    display: flex;
    border-radius: var(--radius);
    background: var(--surface);
    opacity: 0;
  }

  li:hover .buttons,
  .buttons:focus-within {
    opacity: 1;
  }
</style>
