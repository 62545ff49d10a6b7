<!-- @component Text of any length. A very long one is drawn from both ends, with the middle unfolded on request. -->
<script lang="ts">
  import { t } from "@/words/words.svelte";
  import Fold from "./Fold.svelte";

  /** Laying out more than this at once would hold up the keys. */
  const PART = 30_000;
  const END = 2000;

  let { text }: { text: string } = $props();

  let parts = $state(1);

  /** The place nearest to `index` that does not split a surrogate pair. */
  const at = (index: number) => index + Number((text.codePointAt(index - 1) ?? 0) > 0xffff);
  const count = $derived(text.length - END - parts * PART);
</script>

{#if count > 0}{text.slice(0, at(parts * PART))}<Fold
    label={t("ui-show-more-text", { count })}
    onclick={() => (parts *= 2)}
  />{text.slice(at(text.length - END))}{:else}{text}{/if}
