<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";

  interface Props extends HTMLButtonAttributes {
    label: string;
    icon?: LucideIcon;
    current?: boolean;
    /** What stands at the far end. */
    children?: Snippet;
  }

  let { label, icon: Icon, current = false, children, ...rest }: Props = $props();
</script>

<button type="button" class="inline" aria-current={current ? "page" : undefined} {...rest}>
  {#if Icon}<Icon />{/if}
  <span class="cut grow">{label}</span>
  <span class="end faint small figures">{@render children?.()}</span>
</button>

<style>
  button {
    flex: none;
    width: 100%;
    height: var(--control);
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    outline-offset: -2px;
    color: var(--text-soft);
  }

  button:hover {
    background: var(--surface-hover);
  }

  button[aria-current] {
    background: var(--surface-pressed);
    color: var(--text);
    font-weight: var(--medium);
  }

  button[aria-current] :global(.lucide) {
    color: var(--accent);
  }

  .end {
    display: flex;
  }

  [aria-current] .end {
    color: var(--text-soft);
  }
</style>
