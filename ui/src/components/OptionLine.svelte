<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import { t } from "@/words/words.svelte";
  import Glyph from "./Glyph.svelte";
  import Keys from "./Keys.svelte";
  import type { Option } from "./pick";

  /** `indented` keeps an option without an icon in line with those that have one. */
  let { option, indented }: { option: Option<unknown>; indented: boolean } = $props();
</script>

{#if option.icon}<Glyph icon={option.icon} />{:else if indented}<span class="no-icon"></span>{/if}
{#if option.note}
  <span class="stack grow noted">
    <span class="cut">{option.label}</span>
    <span class="faint small">{option.note}</span>
  </span>
{:else}
  <span class="cut">{option.label}</span>
  <span class="cut grow faint small">{option.hint}</span>
{/if}
{#if option.keys}<Keys keys={option.keys} />{/if}
{#if option.chosen}<Check role="img" aria-label={t("ui-chosen")} />{/if}

<style>
  .noted {
    padding-block: var(--space-1);
  }

  .noted > .small {
    line-height: 16px;
  }

  .no-icon {
    flex: 0 0 16px;
  }
</style>
