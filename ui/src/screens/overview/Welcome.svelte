<!-- @component What the first launch found. -->
<script lang="ts">
  import { addPlace } from "@/actions/places";
  import type { FoundAgent } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import { foundOf } from "@/screens/settings/found";
  import { app, prefer } from "@/shell/app.svelte";
  import { ownerName, t } from "@/words/words.svelte";

  let { agents }: { agents: FoundAgent[] } = $props();

  // Counting reads every store, so it waits until the rest is on screen.
  const places = live("places", () => (app.drawn ? null : undefined));
</script>

<section aria-label={t("overview-welcome")}>
  <h2>{t("overview-welcome")}</h2>
  <p>{t("overview-welcome-text")}</p>
  <dl>
    {#each agents.filter((agent) => agent.installed) as agent (agent.name)}
      <dt>{ownerName(agent.name)}</dt>
      <dd>{foundOf(agent, places.value)}</dd>
    {/each}
  </dl>
  <div class="inline">
    <Button label={t("overview-welcome-done")} data-step onclick={() => prefer({ welcomed: true })} />
    <CommandButton command={addPlace("folder")} look="quiet" />
  </div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    padding: var(--space-3) var(--space-4) var(--space-4);
    border-radius: var(--radius-large);
    background: var(--accent-wash);
  }

  h2 {
    font-size: var(--size-reading);
    line-height: 28px;
  }

  p,
  dd {
    color: var(--text-soft);
  }

  dl {
    display: grid;
    grid-template-columns: max-content 1fr;
    gap: var(--space-1) var(--space-4);
    margin-block: var(--space-3);
  }

  dt {
    font-weight: var(--medium);
  }
</style>
