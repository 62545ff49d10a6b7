<script lang="ts">
  import { live } from "@/api/live.svelte";
  import Choice from "@/components/Choice.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import { app, prefer } from "@/shell/app.svelte";
  import { bytes, t } from "@/words/words.svelte";

  const LIMITS = {
    history_days: [7, 30, 90, 180, 365, 730],
    history_megabytes: [100, 250, 500, 1000, 2000, 5000],
  };

  const setup = live("setup", () => null);
</script>

{#snippet limit(key: keyof typeof LIMITS)}
  {const now = $derived(app.preferences[key])}
  {const counts = $derived([...LIMITS[key].filter((count) => count !== now), now].sort((a, b) => a - b))}
  <Setting name={t(`settings-${key}`)}>
    <Choice
      label={t(`settings-${key}`)}
      options={counts.map((count) => ({ value: count, label: t(`settings-${key}-value`, { count }) }))}
      value={now}
      onchange={(count) => prefer({ [key]: count })}
    />
  </Setting>
{/snippet}

<Refused refusal={setup.refusal} />
<Section title={t("settings-history")}>
  <div class="card">
    <Setting text={t("settings-history-text")} />
    {@render limit("history_days")}
    {@render limit("history_megabytes")}
    {#if setup.value}
      <Setting name={t("settings-history-size")} path={setup.value.data_folder}>
        <span class="figures">{bytes(setup.value.history_bytes)}</span>
      </Setting>
    {/if}
  </div>
</Section>
