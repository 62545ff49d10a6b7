<!-- @component The two lines of a row: what it is, and beneath that whatever helps to place it. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    detail?: string;
    /** At the end of the first line: a time, say. */
    aside?: string;
    /** Badges, at the end of the second. */
    children?: Snippet;
  }

  let { title, detail, aside, children }: Props = $props();
</script>

<span class="stack grow">
  <span class="inline">
    <span class={["grow", detail ? "cut" : "clamp"]}>{title}</span>
    {#if aside}<span class="faint small figures aside">{aside}</span>{/if}
    {#if !detail}{@render children?.()}{/if}
  </span>
  {#if detail}
    <span class="inline second">
      <span class="cut grow faint small">{detail}</span>
      {@render children?.()}
    </span>
  {/if}
</span>

<style>
  .aside {
    white-space: nowrap;
  }

  .second {
    gap: var(--space-1);
    height: 20px;
  }
</style>
