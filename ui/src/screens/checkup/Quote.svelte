<!-- @component One side of a doubt: its sentence with the doubtful words marked, and the commit that overtook it. -->
<script lang="ts">
  import GitCommitHorizontal from "@lucide/svelte/icons/git-commit-horizontal";
  import type { ShownSide } from "@/api/bindings";
  import Runs from "@/items/Runs.svelte";
  import { day } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";

  let { side }: { side: ShownSide } = $props();

  const { part, runs, commit, renamed_to } = $derived(side);
</script>

<div class="quote">
  {#if part !== "text"}<p class="faint small">{t("checkup-part", { part })}</p>{/if}
  <p class="reading selectable" data-source><Runs {runs} /></p>
  {#if commit}
    <p class="commit faint small selectable">
      <GitCommitHorizontal />
      <span>
        <code>{commit.hash}</code>
        {dotted(day(commit.time), commit.subject, renamed_to && t("checkup-now", { name: renamed_to }))}
      </span>
    </p>
  {/if}
</div>

<style>
  .quote {
    display: grid;
    gap: var(--space-1);
    overflow-wrap: anywhere;
  }

  /* The marked words are in doubt, not new. */
  .quote :global(p ins) {
    padding: 0 2px;
    background: var(--warn-wash);
    color: var(--warn);
    font-weight: var(--bold);
    text-decoration-color: var(--warn-fill);
  }

  .commit {
    display: flex;
    gap: 6px;
  }

  code {
    margin-right: var(--space-1);
    font-family: var(--font-mono);
  }
</style>
