<!-- @component How far the model's download or its reading has come. -->
<script lang="ts">
  import Button from "@/components/Button.svelte";
  import ProgressBar from "@/components/ProgressBar.svelte";
  import { t } from "@/words/words.svelte";
  import { megabytes, model } from "./model.svelte";

  const work = $derived(model.status?.work);
</script>

{#if model.installing && work?.stage !== "indexing"}
  {const done = $derived(megabytes(work?.done ?? 0))}
  {const total = $derived(megabytes(model.status?.bytes ?? 0))}
  <ProgressBar label={t("model-installing", { done, total })} {done} {total} />
  <Button label={t("meaning-stop")} look="quiet" onclick={() => model.stop()} />
{:else if work}
  <ProgressBar
    label={t("model-indexing", { done: work.done, total: work.total })}
    done={work.done}
    total={work.total}
  />
{/if}
