<!-- @component Several like findings, to be fixed or dismissed together, or gone through one by one. -->
<script lang="ts">
  import ListIcon from "@lucide/svelte/icons/list";
  import WandSparkles from "@lucide/svelte/icons/wand-sparkles";
  import type { HealthQuery, LikeFindings } from "@/api/bindings";
  import type { Command } from "@/commands/commands.svelte";
  import ActionBar from "@/components/ActionBar.svelte";
  import Badge from "@/components/Badge.svelte";
  import { show } from "@/components/dialogs";
  import Page from "@/components/Page.svelte";
  import Gone from "@/lists/Gone.svelte";
  import type { List } from "@/lists/list.svelte";
  import { plain } from "@/words/plain";
  import { dotted, say, t } from "@/words/words.svelte";
  import FixAll from "./FixAll.svelte";
  import { dismissal, type Finding } from "./repair";

  interface Props {
    row: Finding;
    group: LikeFindings;
    list: List<Finding>;
    query: HealthQuery;
    onopen: () => void;
  }

  let { row, group, list, query, onopen }: Props = $props();

  const count = $derived(group.findings.length);
  const main = $derived.by((): Command[] => {
    const fix = {
      id: "fix",
      label: t("health-fix-safely", { count: group.safe }),
      icon: WandSparkles,
      keys: ["f"],
      run: () => show(FixAll, { query: { ...query, group: row.id } }),
    };
    const open = {
      id: "one-by-one",
      label: t("health-one-by-one"),
      icon: ListIcon,
      keys: ["enter"],
      run: onopen,
    };
    return [...(group.safe ? [fix] : []), open, dismissal(list, [row])];
  });
</script>

<Page label={row.title}>
  <Gone {list} />
  <header class="stack">
    <p class="inline faint small">
      <Badge tone={row.severity === "issue" ? "bad" : "plain"} label={t(`health-severity-${row.severity}`)} />
      <span class="cut">{dotted(row.place, row.store_name)}</span>
    </p>
    <h2>{t("health-alike", { count })}</h2>
  </header>
  <ul class="card">
    {#each group.first as [title, message], index (index)}
      <li class="stack selectable">
        <span>{plain(say(title))}</span>
        <span class="faint small">{say(message)}</span>
      </li>
    {/each}
    {#if count > group.first.length}
      <li class="faint">{t("ui-and-more", { count: count - group.first.length })}</li>
    {/if}
  </ul>
</Page>
{#if !list.gone}<ActionBar {main} />{/if}

<style>
  header {
    gap: var(--space-2);
  }

  h2 {
    font-size: var(--size-title);
  }

  li {
    padding: var(--space-2) var(--space-3);
  }
</style>
