<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import Button from "@/components/Button.svelte";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import { megabytes, model } from "@/search/model.svelte";
  import ModelWork from "@/search/ModelWork.svelte";
  import { t } from "@/words/words.svelte";

  const { status } = $derived(model);

  model.follow();
</script>

<p class="faint">{t("meaning-text")}</p>
<Refused refusal={model.refusal ?? status?.trouble} />
{#if status}
  <Section title={t("meaning-title")}>
    <div class="card">
      <Setting
        name={t("meaning-state", { state: status.state })}
        text={status.is_named ? t("model-named") : status.name}
        path={status.state === "missing" ? undefined : status.folder}
      >
        {#if !status.is_named && !model.installing}
          {#if status.state !== "missing"}
            <Button label={t("meaning-remove")} onclick={() => model.remove()} />
          {/if}
          {#if status.state !== "ready"}
            <Button
              label={t("meaning-install", { megabytes: megabytes(status.bytes) })}
              icon={Download}
              look="primary"
              onclick={() => model.install()}
            />
          {/if}
        {/if}
      </Setting>
      {#if model.installing || status.work}<div class="work inline"><ModelWork /></div>{/if}
    </div>
  </Section>
  <p class="faint small">{t("meaning-private")}</p>
  {#if status.state !== "ready"}<p class="faint small selectable">{t("meaning-from-folder")}</p>{/if}
{/if}

<style>
  .work {
    gap: var(--space-3);
    padding: var(--space-3) var(--space-3) var(--space-3) var(--space-4);
  }
</style>
