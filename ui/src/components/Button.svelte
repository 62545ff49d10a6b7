<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";
  import { capsOf, spokenKeys } from "@/commands/keys";
  import Keys from "./Keys.svelte";

  interface Props extends HTMLButtonAttributes {
    label: string;
    icon?: LucideIcon;
    keys?: string;
    look?: "plain" | "primary" | "quiet" | "danger";
    /** Shows the icon alone; the label becomes its name and tooltip. */
    compact?: boolean;
  }

  let { label, icon: Icon, keys, look = "plain", compact = false, ...rest }: Props = $props();

  const tooltip = $derived(keys ? `${label} (${capsOf(keys).join(" ")})` : label);
</script>

<button
  type="button"
  class={[look, { compact }]}
  title={compact ? tooltip : undefined}
  aria-label={compact ? label : undefined}
  aria-keyshortcuts={spokenKeys(keys)}
  {...rest}
>
  {#if Icon}<Icon />{/if}
  {#if !compact}
    <span class="cut">{label}</span>
    {#if keys}<span class="hint" aria-hidden="true"><Keys {keys} /></span>{/if}
  {/if}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    max-width: 100%;
    height: var(--control);
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: var(--medium);
  }

  button:disabled {
    opacity: 0.5;
    pointer-events: none;
  }

  button :global(.lucide) {
    width: 14px;
    height: 14px;
  }

  .hint {
    display: flex;
    margin-right: -5px;
  }

  @media (width < 800px) {
    button {
      padding-inline: 6px;
    }

    .hint {
      display: none;
    }
  }

  .compact {
    width: var(--control);
    padding: 0;
  }

  .compact :global(.lucide) {
    width: 16px;
    height: 16px;
  }

  .plain {
    border-color: var(--line-strong);
    background: var(--surface-raised);
  }

  .plain:hover {
    border-color: var(--line-control);
  }

  .quiet {
    color: var(--text-soft);
  }

  .quiet:hover,
  .quiet[aria-pressed="true"] {
    background: var(--surface-pressed);
    color: var(--text);
  }

  .primary,
  .danger {
    --key-surface: #00000030;
    --key-text: var(--on-accent);

    background: var(--accent-fill);
    color: var(--on-accent);
  }

  .primary:hover {
    background: var(--accent-fill-hover);
  }

  .danger {
    background: var(--bad-fill);
  }
</style>
