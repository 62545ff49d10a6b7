<!-- @component A button on a line of its own, in place of some text that is folded away. -->
<script lang="ts">
  import Button from "./Button.svelte";

  let { label, onclick }: { label: string; onclick: () => void } = $props();
</script>

<span class="fold"><Button {label} {onclick} data-command="unfold" /></span>

<style>
  .fold {
    display: flex;
    margin-block: var(--space-2);
    font: var(--size-body) var(--font);
  }
</style>
