<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { Snippet } from "svelte";

  interface Props {
    icon: LucideIcon;
    title: string;
    /** What would fill the screen. */
    text: string;
    children?: Snippet;
  }

  let { icon: Icon, title, text, children }: Props = $props();
</script>

<div class="empty">
  <div class="middle">
    <div class="emblem"><Icon /></div>
    <h2>{title}</h2>
    <p class="faint">{text}</p>
    {#if children}<div class="more">{@render children()}</div>{/if}
  </div>
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    min-height: 80px;
    padding: var(--space-8) var(--space-6);
    overflow-y: auto;
  }

  .middle {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: var(--space-1);
    width: min(100%, 480px);
    margin: auto;
  }

  .emblem {
    display: flex;
    margin-bottom: var(--space-3);
    padding: var(--space-3);
    border-radius: var(--radius-large);
    background: var(--accent-wash);
    color: var(--accent);
  }

  .emblem :global(.lucide) {
    width: 24px;
    height: 24px;
    stroke-width: 1.5;
  }

  h2 {
    font-size: var(--size-title);
    line-height: 24px;
  }

  h2,
  p {
    max-width: 400px;
    text-align: center;
    text-wrap: balance;
  }

  .more > :global(.inline) {
    flex-wrap: wrap;
    justify-content: center;
  }

  .more {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: var(--space-4);
    width: 100%;
    margin-top: var(--space-4);
  }
</style>
