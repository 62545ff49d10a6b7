<!-- @component The lines of a row: what it is, and beneath that whatever helps to place it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { plain } from "@/words/plain";

  interface Props {
    title: string;
    /** The start of what it says, if the title is only a name. */
    excerpt?: string;
    detail?: string;
    /** The title is all that there is to read, so it may take two lines. */
    wraps?: boolean;
    /** At the end of the first line: a time, say. */
    aside?: string;
    /** Badges, at the end of the second. */
    children?: Snippet;
  }

  let { title, excerpt, detail, wraps = false, aside, children }: Props = $props();
</script>

<span class="stack grow">
  <span class={["inline", { wraps }]}>
    <span class={["grow", detail && !wraps ? "cut" : "clamp"]}>{plain(title)}</span>
    {#if aside}<span class="cut faint small figures aside">{aside}</span>{/if}
    {#if !detail}{@render children?.()}{/if}
  </span>
  {#if excerpt}<span class="cut small excerpt">{plain(excerpt)}</span>{/if}
  {#if detail}
    <span class="inline second">
      <span class="cut grow faint small">{plain(detail)}</span>
      {@render children?.()}
    </span>
  {/if}
</span>

<style>
  .wraps {
    align-items: start;
  }

  /* A long project name must not crowd out the title. */
  .aside {
    flex: none;
    max-width: 40%;
  }

  .excerpt {
    color: var(--text-soft);
  }

  .second {
    gap: var(--space-1);
    height: 20px;
  }
</style>
