<!-- @component A choice among a few, all in sight. -->
<script lang="ts" generics="Value">
  import Keys from "./Keys.svelte";
  import type { Option } from "./pick";

  interface Props {
    label: string;
    options: Option<Value>[];
    value: Value;
    onchange: (value: Value) => unknown;
  }

  let { label, options, value, onchange }: Props = $props();
</script>

<div class="segments" role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button type="button" aria-pressed={option.value === value} onclick={() => onchange(option.value)}>
      {option.label}
      {#if option.hint}<span class="faint figures">{option.hint}</span>{/if}
      {#if option.keys}<Keys keys={option.keys} />{/if}
    </button>
  {/each}
</div>

<style>
  .segments {
    display: inline-flex;
    flex: none;
    flex-wrap: wrap;
    max-width: 100%;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--surface-hover);
  }

  button {
    height: 24px;
    padding: 0 10px;
    border-radius: var(--radius-small);
    color: var(--text-soft);
    font-size: var(--size-small);
    font-weight: var(--medium);
    white-space: nowrap;
  }

  button:hover {
    color: var(--text);
  }

  [aria-pressed="true"] {
    background: var(--surface-raised);
    box-shadow: 0 0 0 1px var(--line-strong);
    color: var(--text);
  }
</style>
