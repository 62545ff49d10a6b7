<!-- @component A button that shows the chosen option and opens the rest as a menu. -->
<script lang="ts" generics="Value">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import { type Option, pick } from "./pick";

  interface Props {
    label: string;
    options: Option<Value>[];
    value: Value;
    onchange: (value: Value) => unknown;
    /** With no outline, as a filter in a header. */
    quiet?: boolean;
  }

  let { label, options, value, onchange, quiet = false }: Props = $props();

  const shown = $derived(options.find((option) => option.value === value)?.label ?? label);

  async function choose(anchor: HTMLElement) {
    const marked = options.map((option) => ({ ...option, chosen: option.value === value }));
    const answer = await pick({ title: label, options: marked, anchor });
    if (answer) onchange(answer.value);
  }
</script>

<button
  class={{ quiet }}
  type="button"
  aria-haspopup="listbox"
  aria-label="{label}: {shown}"
  onclick={(event) => choose(event.currentTarget)}
>
  <span class="cut">{shown}</span>
  <ChevronDown />
</button>

<style>
  button {
    display: inline-flex;
    align-items: center;
    gap: var(--space-1);
    min-width: 0;
    max-width: 260px;
    height: var(--control);
    padding: 0 6px 0 10px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface-raised);
  }

  button:hover {
    border-color: var(--line-control);
  }

  button.quiet {
    padding-left: var(--space-2);
    border-color: transparent;
    background: none;
    color: var(--text-soft);
  }

  .quiet:hover {
    background: var(--surface-pressed);
  }

  button :global(.lucide) {
    width: 14px;
    height: 14px;
    color: var(--text-faint);
  }
</style>
