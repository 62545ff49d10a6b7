<!-- @component What an import or a re-attachment warns of. A cap does not stop it, so that is not worded as a refusal. -->
<script lang="ts">
  import type { Refusal } from "@/api/bindings";
  import Notice from "@/components/Notice.svelte";
  import { shortPath } from "@/shell/app.svelte";
  import { explain, t } from "@/words/words.svelte";

  let { warnings }: { warnings: Refusal[] } = $props();

  function worded(warning: Refusal): string {
    if (warning.code !== "over_cap") return explain(warning);
    return t("transfer-over-cap", { ...warning, path: shortPath(warning.path) });
  }
</script>

{#each warnings as warning, index (index)}<Notice tone="warn" text={worded(warning)} />{/each}
