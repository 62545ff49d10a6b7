<!-- @component The ways to settle a conflict of edits. -->
<script lang="ts">
  import type { EditConflict } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import { t } from "@/words/words.svelte";
  import type { Keep } from "./conflicts";

  let { conflict, onchoose }: { conflict: EditConflict; onchoose: (keep: Keep) => void } = $props();
</script>

<Button label={t("editing-keep-mine")} data-keep="mine" onclick={() => onchoose("keeping_mine")} />
<Button label={t("editing-keep-theirs")} data-keep="theirs" onclick={() => onchoose("keeping_theirs")} />
{#if conflict.keeping_both !== null}
  <Button label={t("editing-keep-both")} data-keep="both" onclick={() => onchoose("keeping_both")} />
{/if}
