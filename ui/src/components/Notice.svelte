<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import Info from "@lucide/svelte/icons/info";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Snippet } from "svelte";

  interface Props {
    text: string;
    tone?: "plain" | "warn" | "bad";
    /** The way out: a button or two. */
    children?: Snippet;
  }

  let { text, tone = "plain", children }: Props = $props();

  const Icon = $derived({ plain: Info, warn: TriangleAlert, bad: CircleAlert }[tone]);
</script>

<div class="notice" data-tone={tone} role={tone === "bad" ? "alert" : "note"}>
  <Icon />
  <div class="body">
    <p class="selectable">{text}</p>
    {#if children}<div class="inline ways">{@render children()}</div>{/if}
  </div>
</div>

<style>
  .notice {
    display: flex;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
  }

  .notice > :global(.lucide) {
    margin-top: 2px;
  }

  .body {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: start;
    gap: var(--space-3);
    min-width: 0;
    color: var(--text);
  }

  p {
    flex: 1 1 240px;
  }

  .ways {
    flex-wrap: wrap;
    margin-block: calc(-1 * var(--space-1)) calc(-1 * var(--space-1) + 2px);
  }

  [data-tone="plain"] {
    background: var(--surface-sunk);
    color: var(--text-faint);
  }
</style>
