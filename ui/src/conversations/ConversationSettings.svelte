<script lang="ts">
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import Switch from "@/components/Switch.svelte";
  import { t } from "@/words/words.svelte";

  const status = live("conversations_status", () => null);
</script>

<Refused refusal={status.refusal} />
{#if status.value}
  {const { is_on, agents, progress, kept } = $derived(status.value)}
  <Section title={t("conversations-title")}>
    <div class="card">
      <Setting
        name={t("conversations-read")}
        text={[t("conversations-private"), t("conversations-off-text")].join(" ")}
      >
        <Switch
          label={t("conversations-read")}
          on={is_on}
          onchange={(on) => call("read_conversations", on)}
        />
      </Setting>
      {#each agents as { id, name, conversations, days_kept } (id)}
        <Setting
          {name}
          text={days_kept === null
            ? t("conversations-never-deleted", { agent: name })
            : t("conversations-deleted-after", { agent: name, count: days_kept })}
        >
          <span class="figures">{t("conversations-count", { count: conversations })}</span>
        </Setting>
      {/each}
    </div>
    {#if progress}
      <p class="faint small" role="status">
        {t("conversations-progress", { count: progress.conversations, percent: progress.percent })}
      </p>
    {:else if is_on}
      <p class="faint small">{t("conversations-kept", { count: kept })}</p>
    {/if}
  </Section>
{/if}
