<script lang="ts" generics="Row extends Listed">
  import Button from "@/components/Button.svelte";
  import Notice from "@/components/Notice.svelte";
  import { t } from "@/words/words.svelte";
  import type { List, Listed } from "./list.svelte";

  let { list }: { list: List<Row> } = $props();
</script>

{#if list.gone}
  <Notice tone="warn" text={t("ui-gone")}>
    <Button label={t("key-next")} keys="j" onclick={() => list.step(1)} />
  </Notice>
{/if}
