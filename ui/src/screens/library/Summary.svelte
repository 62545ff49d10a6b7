<!-- @component A project at a glance: what each agent is told there and at what cost, what is doubtful, and its room. -->
<script lang="ts">
  import type { Category, Id } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import { offerSteps } from "@/commands/steps";
  import Columns from "@/components/Columns.svelte";
  import Link from "@/components/Link.svelte";
  import Page from "@/components/Page.svelte";
  import Path from "@/components/Path.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Lines from "@/lists/Lines.svelte";
  import Doubts, { FIRST_DOUBTS } from "@/screens/overview/Doubts.svelte";
  import Gauges from "@/screens/overview/Gauges.svelte";
  import Quiet from "@/screens/overview/Quiet.svelte";
  import { showItem } from "@/shell/router.svelte";
  import { number, say, t } from "@/words/words.svelte";
  import RowLines from "./RowLines.svelte";
  import Told from "./Told.svelte";

  const NEWEST = 4;

  interface Props {
    /** None for what is global. */
    project: Id | undefined;
    name: string;
    folder: string | null | undefined;
    categories: [Category, number][];
    onopen: (category: Category) => void;
  }

  let { project, name, folder, categories, onopen }: Props = $props();

  const summary = live("place_summary", () => project ?? null);
  const checkup = live("checkup", () => (project ? { project, limit: FIRST_DOUBTS } : undefined));

  const newest = live("library", () => ({
    project,
    global: !project,
    category: "facts" as const,
    order: "newest" as const,
    limit: NEWEST,
  }));

  offerSteps();
</script>

<Page label={t("library-tab-summary")} wide busy={!summary.value && !summary.refusal}>
  <Refused refusal={summary.refusal ?? checkup.refusal} />
  {#if summary.value}
    {const { told, gauges, indexes } = $derived(summary.value)}
    <Columns>
      {#snippet first()}
        <Section title={t(project ? "summary-told" : "summary-told-global")}>
          {#if told.length}
            <div class="card">
              {#each told as one (one.agent.id)}<Told told={one} {project} here={name} />{/each}
            </div>
          {:else}
            <Quiet text={t("summary-told-nothing")} />
          {/if}
        </Section>
        {#if checkup.value}
          {const { page, counts } = $derived(checkup.value)}
          <Section title={t("overview-doubtful")}>
            {#if page.total}
              <Doubts {page} {project} />
            {:else}
              <Quiet text={t("summary-no-doubts", { confirmed: counts.confirmed, count: counts.memories })} />
            {/if}
          </Section>
        {/if}
        {#if newest.value?.page.total}
          <Section title={t("summary-newest")}>
            <div class="card">
              {#each newest.value.page.rows as row (row.id)}
                <Link onclick={() => showItem(row.id)}><RowLines {row} /></Link>
              {/each}
            </div>
          </Section>
        {/if}
      {/snippet}
      {#snippet second()}
        {#if gauges.length}<Gauges {gauges} ofOnePlace />{/if}
        {#if categories.length}
          <Section title={t("summary-kept")}>
            <div class="card">
              {#each categories as [category, count] (category)}
                <Link onclick={() => onopen(category)}>
                  <Lines title={t(`library-tab-${category}`)} detail={t(`summary-about-${category}`)} />
                  <span class="figures">{number(count)}</span>
                </Link>
              {/each}
              {#each indexes as { id, store_name } (id)}
                <Link data-index onclick={() => showItem(id)}>
                  <Lines title={t("summary-index")} detail={say(store_name)} />
                </Link>
              {/each}
            </div>
            {#if folder}<Path path={folder} />{/if}
          </Section>
        {/if}
      {/snippet}
    </Columns>
  {/if}
</Page>
