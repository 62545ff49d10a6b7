<!-- @component The exact lines that a file gains and loses. -->
<script lang="ts">
  import type { FileDiff } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import Frame from "@/components/Frame.svelte";
  import Long from "@/components/Long.svelte";
  import Notice from "@/components/Notice.svelte";
  import Path from "@/components/Path.svelte";
  import { t } from "@/words/words.svelte";
  import Runs from "./Runs.svelte";

  const SIGNS = { same: " ", added: "+", removed: "−" };

  let { file }: { file: FileDiff } = $props();

  /** With nothing else to show, empty rows would look like a failure to load. */
  const isBlank = $derived(file.lines.every(({ text }) => !text.trim()));
</script>

<Frame>
  {#snippet caption()}
    <span class="grow"><Path path={file.path} /></span>
    {#if file.fate !== "same"}<Badge label={t(`activity-file-${file.fate}`)} />{/if}
  {/snippet}
  {#if file.hard_link}<Notice tone="warn" text={t("preview-hard-link")} />{/if}
  {#if file.lines.length}
    <div>
      {#each file.lines as { fate, text, runs }, index (index)}
        <div class={["line source", fate, { marked: runs }]}>
          <span class="sign">{SIGNS[fate]}</span>{#if isBlank && !text.trim()}<span class="faint blank">
              {t("ui-blank-line")}
            </span>{:else}<span class="selectable">
              {#if runs}<Runs {runs} />{:else}<Long {text} />{/if}
            </span>{/if}
        </div>
      {/each}
      {#if file.more}<div class="line faint">{t("ui-and-more", { count: file.more })}</div>{/if}
    </div>
  {/if}
</Frame>

<style>
  .line {
    display: flex;
    gap: var(--space-2);
    padding: 2px var(--space-3);
  }

  .blank {
    font-family: var(--font);
  }

  .added {
    background: var(--good-wash);
  }

  .added .sign {
    color: var(--good);
  }

  .removed {
    background: var(--bad-wash);
  }

  /* Where the words that differ are marked, the rest of the line stands back. */
  .marked {
    background: none;
    color: var(--text-soft);
  }

  .removed .sign {
    color: var(--bad);
  }
</style>
