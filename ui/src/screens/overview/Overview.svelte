<script lang="ts">
  import { live } from "@/api/live.svelte";
  import { offerSteps } from "@/commands/steps";
  import Columns from "@/components/Columns.svelte";
  import Header from "@/components/Header.svelte";
  import Page from "@/components/Page.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Teaser from "@/agents/companion/Teaser.svelte";
  import Announcement from "@/conversations/Announcement.svelte";
  import { app, firstScreenFilled } from "@/shell/app.svelte";
  import { t } from "@/words/words.svelte";
  import Doubts, { FIRST_DOUBTS } from "./Doubts.svelte";
  import Drafts from "./Drafts.svelte";
  import Due from "./Due.svelte";
  import Findings from "./Findings.svelte";
  import Gauges from "./Gauges.svelte";
  import News from "./News.svelte";
  import NothingFound from "./NothingFound.svelte";
  import StartHere from "./StartHere.svelte";
  import Waiting from "./Waiting.svelte";
  import Welcome from "./Welcome.svelte";

  const overview = live("overview", () => null);
  const noGauges = $derived(overview.value?.gauges.length === 0);
  const needsSetup = $derived(noGauges || !app.preferences.welcomed);
  const setup = live("setup", () => (needsSetup ? null : undefined));
  // All at once, or the welcome would push a gauge from under the pointer.
  const filled = $derived(overview.value && !(needsSetup && !setup.value && !setup.refusal));
  const nothingFound = $derived(
    noGauges && setup.value?.added.length === 0 && !setup.value.agents.some((agent) => agent.installed),
  );

  // These read every store, so they wait until the rest is on screen.
  const checkup = live("checkup", () => (app.drawn ? { limit: FIRST_DOUBTS } : undefined));
  const oldest = live("checkup", () =>
    checkup.value?.counts.doubtful === 0 ? { filter: "all" as const, limit: FIRST_DOUBTS } : undefined,
  );

  offerSteps();

  $effect(() => {
    if (filled || overview.refusal) void firstScreenFilled();
  });
</script>

<Header title={t("nav-overview")} />
{#if nothingFound && setup.value}
  <NothingFound agents={setup.value.agents} />
{:else}
  <Page label={t("nav-overview")} wide>
    <Refused refusal={overview.refusal ?? setup.refusal ?? checkup.refusal} />
    {#if overview.value && filled}
      {const { gauges, waiting, due, due_count } = $derived(overview.value)}
      {#if !checkup.refusal}<StartHere counts={checkup.value?.counts} />{/if}
      <Drafts />
      <Columns>
        <!-- What comes late is in this column, so that nothing in the other moves. -->
        {#snippet first()}
          {#if checkup.value?.page.total}
            <Section title={t("overview-doubtful")}><Doubts page={checkup.value.page} /></Section>
          {:else if oldest.value?.page.total}
            <Section title={t("overview-oldest")}><Doubts page={oldest.value.page} filter="all" /></Section>
          {/if}
          {#if checkup.value || checkup.refusal}
            <News />
            <Findings />
            <Teaser />
            <Announcement />
          {/if}
        {/snippet}
        {#snippet second()}
          {#if !app.preferences.welcomed && setup.value}<Welcome agents={setup.value.agents} />{/if}
          {#if waiting.total}<Waiting {waiting} />{/if}
          {#if due.length}<Due rows={due} count={due_count} />{/if}
          {#if gauges.length}<Gauges {gauges} />{/if}
        {/snippet}
      </Columns>
    {/if}
  </Page>
{/if}
