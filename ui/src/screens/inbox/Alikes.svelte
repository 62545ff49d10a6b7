<!-- @component What is already remembered that is most like an inbox item. A suggestion can replace one of them. -->
<script lang="ts">
  import Replace from "@lucide/svelte/icons/replace";
  import type { Alike, InboxRow } from "@/api/bindings";
  import { type Command, offer } from "@/commands/commands.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Section from "@/components/Section.svelte";
  import { isNamed, targetOf } from "@/items/kinds";
  import { showItem } from "@/shell/router.svelte";
  import { plain } from "@/words/plain";
  import { dotted, t } from "@/words/words.svelte";
  import type { Reviewing } from "./review.svelte";

  let { alike, row, inbox }: { alike: Alike[]; row: InboxRow; inbox: Reviewing } = $props();

  const replacements = $derived(
    alike.map(({ row: old }, index): Command | undefined => {
      const able = row.kind === "suggestion" && !inbox.list.gone && old.can.includes("archive");
      const run = () => inbox.approve(inbox.chosen, targetOf(old));
      const label = t("inbox-replace-this", { title: old.title });
      return able
        ? { id: `replace-${index + 1}`, label, icon: Replace, keys: [`${index + 1}`], run }
        : undefined;
    }),
  );

  offer(() => replacements.filter((command) => command !== undefined));
</script>

<Section title={t("inbox-alike")}>
  <ul class="card">
    {#each alike as { row: old, percent, passage, by_meaning }, index (old.id)}
      {const replace = $derived(replacements[index])}
      <li class="inline">
        <button type="button" class="grow" title={t("ui-show-in-library")} onclick={() => showItem(old.id)}>
          <span class="score figures">
            {by_meaning ? t("search-match-meaning") : t("inbox-likeness", { percent })}
          </span>
          <span class="clamp">{plain(passage)}</span>
          <span class="cut faint small">
            {dotted(old.place, old.store_name, isNamed(old) && old.title, old.archived && t("ui-archived"))}
          </span>
        </button>
        {#if replace}
          <span title={t("inbox-replace-text")}>
            <CommandButton command={{ ...replace, label: t("inbox-replace") }} look="quiet" />
          </span>
        {/if}
      </li>
    {/each}
  </ul>
</Section>

<style>
  ul {
    border-radius: var(--radius);
  }

  li {
    gap: 0;
    padding-right: var(--space-1);
  }

  li:hover {
    background: var(--surface-hover);
  }

  button {
    display: grid;
    grid-template-columns: 44px minmax(0, 1fr);
    padding: var(--space-2) var(--space-3);
    outline-offset: -2px;
  }

  .score {
    grid-row: span 2;
    color: var(--text-soft);
    font-size: var(--size-small);
    font-weight: var(--medium);
  }

  .clamp {
    --lines: 3;
  }
</style>
