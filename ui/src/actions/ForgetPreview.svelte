<!-- @component Every line that Forget would change, what else can be ticked, and what it would leave. -->
<script lang="ts">
  import type { FileDiff, ForgetFile, Forgotten, Id } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import Long from "@/components/Long.svelte";
  import Path from "@/components/Path.svelte";
  import Section from "@/components/Section.svelte";
  import Tick from "@/components/Tick.svelte";
  import FileChange from "@/items/FileChange.svelte";
  import { t } from "@/words/words.svelte";

  /** Drawn at a time, of each list. */
  const BATCH = 50;

  interface Props {
    preview: Forgotten;
    /** A newer preview is on its way. */
    busy: boolean;
    ontick: (choice: Id, on: boolean) => unknown;
  }

  let { preview, busy, ontick }: Props = $props();

  let drawn = $state({ choices: BATCH, files: BATCH, earlier_lines: BATCH, left: BATCH });

  const { items, files, earlier_lines, choices, left, versions, drafts, proposals } = $derived(preview);

  function diffOf({ path, deleted, lines }: ForgetFile): FileDiff {
    return {
      path,
      store_name: null,
      fate: deleted ? "removed" : "same",
      lines: lines.map(({ added, text }) => ({ fate: added ? "added" : "removed", text })),
      more: 0,
      // It is named below, among what keeps the words.
      hard_link: false,
    };
  }
</script>

{#snippet more(part: keyof typeof drawn)}
  {const count = $derived(preview[part].length - drawn[part])}
  {#if count > 0}
    <div>
      <Button label={t("ui-show-more", { count })} look="quiet" onclick={() => (drawn[part] += 4 * BATCH)} />
    </div>
  {/if}
{/snippet}

<div class="preview" aria-busy={busy}>
  <p role="status">
    {#if preview.found_nothing}
      {t("forget-nothing")}
    {:else}
      <strong>{t("forget-holders", { count: items.length, versions })}</strong>
      {#if drafts > 0}<br />{t("forget-drafts", { count: drafts })}{/if}
      {#if proposals > 0}<br />{t("forget-proposals", { count: proposals })}{/if}
    {/if}
  </p>
  {#if files.length}
    <Section title={t("forget-lines")}>
      {#each files.slice(0, drawn.files) as file (file.path)}<FileChange file={diffOf(file)} />{/each}
      {@render more("files")}
    </Section>
  {/if}
  {#if earlier_lines.length}
    <Section title={t("forget-earlier")}>
      <div class="card">
        {#each earlier_lines.slice(0, drawn.earlier_lines) as text (text)}
          <p class="earlier source selectable"><Long {text} /></p>
        {/each}
      </div>
      {@render more("earlier_lines")}
    </Section>
  {/if}
  {#if choices.length}
    <Section title={t("forget-choices")}>
      <ul class="card">
        {#each choices.slice(0, drawn.choices) as { id, effect, ticked, title, path, lines } (id)}
          <li>
            <button type="button" role="checkbox" aria-checked={ticked} onclick={() => ontick(id, !ticked)}>
              <Tick on={ticked} />
              <span class="about">
                <span>{t(`forget-effect-${effect}`)}</span>
                {#each lines.length ? lines : [title] as text, index (index)}
                  {#if text}<span class="source words"><Long {text} /></span>{/if}
                {/each}
                {#if path}<Path {path} />{/if}
              </span>
            </button>
          </li>
        {/each}
      </ul>
      {@render more("choices")}
    </Section>
  {/if}
  {#if left.length}
    <Section title={t("forget-left")}>
      <ul>
        {#each left.slice(0, drawn.left) as { path, reason } (path)}
          <li class="left"><Path {path} /><span class="small">{t(`forget-left-${reason}`)}</span></li>
        {/each}
      </ul>
      {@render more("left")}
    </Section>
  {/if}
  <p class="faint small">{t("forget-out-of-reach")}</p>
</div>

<style>
  .preview {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4);
  }

  .earlier {
    padding: 2px var(--space-3);
    background: var(--bad-wash);
  }

  [role="checkbox"] {
    display: flex;
    gap: var(--space-3);
    align-items: start;
    width: 100%;
    padding: var(--space-2) var(--space-3);
    text-align: start;
    outline-offset: -2px;
  }

  .about {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
  }

  .words {
    color: var(--text-soft);
  }

  .left {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 var(--space-3);
  }
</style>
