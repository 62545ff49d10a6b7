<script lang="ts">
  import { live } from "@/api/live.svelte";
  import { offerSteps } from "@/commands/steps";
  import Header from "@/components/Header.svelte";
  import Page from "@/components/Page.svelte";
  import Refused from "@/components/Refused.svelte";
  import StartHere from "@/screens/checkup/StartHere.svelte";
  import Teaser from "@/agents/companion/Teaser.svelte";
  import Announcement from "@/conversations/Announcement.svelte";
  import { app, firstScreenFilled } from "@/shell/app.svelte";
  import { t } from "@/words/words.svelte";
  import Drafts from "./Drafts.svelte";
  import Due from "./Due.svelte";
  import Findings from "./Findings.svelte";
  import Gauges from "./Gauges.svelte";
  import News from "./News.svelte";
  import NothingFound from "./NothingFound.svelte";
  import Tiles from "./Tiles.svelte";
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
    <Refused refusal={overview.refusal ?? setup.refusal} />
    {#if overview.value && filled}
      {const { gauges, due, due_count } = $derived(overview.value)}
      {#if !app.preferences.welcomed && setup.value}<Welcome agents={setup.value.agents} />{/if}
      <StartHere />
      <Announcement />
      <Tiles />
      <Drafts />
      <div class="columns">
        <Gauges {gauges} />
        <div class="column">
          {#if due.length}<Due rows={due} count={due_count} />{/if}
          <News />
          <!-- These read every store, so they wait until the rest is on screen. -->
          {#if app.drawn}<Teaser /><Findings />{/if}
        </div>
      </div>
    {/if}
  </Page>
{/if}

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr));
    align-items: start;
    gap: var(--space-6) var(--space-4);
  }

  .column {
    display: flex;
    flex-direction: column;
    gap: var(--space-6);
    min-width: 0;
  }
</style>
