<script lang="ts">
  import { live } from "@/api/live.svelte";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import Path from "@/components/Path.svelte";
  import Refused from "@/components/Refused.svelte";
  import Setting from "@/components/Setting.svelte";
  import { ownerName, say, t } from "@/words/words.svelte";
  import { foundOf } from "./found";

  const setup = live("setup", () => null);
  const places = live("places", () => null);

  let showsAbsent = $state(false);

  const all = $derived(setup.value?.agents ?? []);
  const own = $derived(all.filter(({ installed }) => installed));
  const absent = $derived(all.filter(({ installed }) => !installed));
  const agents = $derived(showsAbsent || own.length === 0 ? [...own, ...absent] : own);
</script>

<p class="faint">{t("settings-agents-text")}</p>
<Refused refusal={setup.refusal} />
{#each agents as agent (agent.name)}
  <section class="card" aria-label={ownerName(agent.name)}>
    <Setting name={ownerName(agent.name)} text={foundOf(agent, places.value)}>
      {#if agent.installed}<Badge tone="good" label={t("settings-agent-found")} />{/if}
    </Setting>
    <dl>
      {#if agent.installed && agent.advice.length}
        <dt class="faint small">{t("settings-agent-saves")}</dt>
        <dd class="advice">
          {#each agent.advice as advice, index (index)}<p class="selectable">{say(advice)}</p>{/each}
        </dd>
      {/if}
      <dt class="faint small">{t("settings-agent-looked")}</dt>
      <dd>
        {#each agent.looked_in as path, index (index)}<Path {path} />{/each}
      </dd>
    </dl>
  </section>
{/each}
{#if agents.length < all.length}
  <div><Button label={t("settings-agents-absent")} look="quiet" onclick={() => (showsAbsent = true)} /></div>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: 96px minmax(0, 1fr);
    gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
  }

  dd {
    display: grid;
  }

  .advice {
    gap: var(--space-2);
  }
</style>
