<!-- @component The search box's line about the model: its offer, its progress, or what is wrong with it. -->
<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import type { Refusal } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import { explain, t } from "@/words/words.svelte";
  import { megabytes, model } from "./model.svelte";
  import ModelWork from "./ModelWork.svelte";

  /** `offered` is for when words alone have not found an exact match. */
  let { offered, trouble }: { offered: boolean; trouble: Refusal | null | undefined } = $props();

  const { status } = $derived(model);
  const cause = $derived(model.refusal ?? status?.trouble ?? trouble);
  const canInstall = $derived(status?.state !== "ready" && !status?.is_named);
</script>

{#if model.installing || status?.work}
  <div class="line inline small"><ModelWork /></div>
{:else if status && (cause || (offered && canInstall))}
  <div class="line inline small">
    <span
      class="grow faint"
      role={cause ? "alert" : undefined}
      title={cause ? undefined : t("meaning-private")}
    >
      {cause ? t("model-unused", { cause: explain(cause) }) : t("meaning-offer")}
    </span>
    {#if canInstall}
      <Button
        label={t("meaning-install", { megabytes: megabytes(status.bytes) })}
        icon={Download}
        look="quiet"
        onclick={() => model.install()}
      />
    {/if}
  </div>
{/if}

<style>
  .line {
    flex: none;
    min-height: 40px;
    padding: var(--space-1) var(--space-2) var(--space-1) var(--space-4);
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
</style>
