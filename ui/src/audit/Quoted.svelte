<!-- @component One piece of evidence, under the file or memory that it stands in. -->
<script lang="ts">
  import type { AuditEvidence } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import { showItem } from "@/shell/router.svelte";
  import { t } from "@/words/words.svelte";

  let { evidence }: { evidence: AuditEvidence } = $props();

  const { quote, path, line, item, absent } = $derived(evidence);
  const memory = live("item", () => item ?? undefined);
</script>

<figure>
  <figcaption class="faint small">
    {#if item && memory.value}
      <button type="button" onclick={() => showItem(item)}>
        {t("audit-quoted-memory", { title: memory.value.row.title })}
      </button>
    {:else if item}
      {t(memory.refusal ? "audit-quoted-gone" : "ui-working")}
    {:else}
      <span class="selectable">{line ? `${path}:${line}` : path}</span>
    {/if}
  </figcaption>
  {#if quote === null}
    <p>{t("audit-no-such-file")}</p>
  {:else}
    <blockquote class="source selectable">{quote}</blockquote>
    {#if absent}<p>{t("audit-not-in-code")}</p>{/if}
  {/if}
</figure>

<style>
  figure {
    display: grid;
    gap: var(--space-1);
    margin: 0;
    padding: var(--space-2) var(--space-3);
    overflow-wrap: anywhere;
  }

  blockquote {
    margin: 0;
    white-space: pre-wrap;
  }

  button {
    text-decoration: underline;
  }
</style>
