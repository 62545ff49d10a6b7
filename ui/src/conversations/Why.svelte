<!-- @component Why an agent believes an item: the words that led to it, and whether it is used. -->
<script lang="ts">
  import type { Id } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import { date } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import { OPEN_KEY } from "./commands";
  import { countsOf, sentenceOf, usesOf } from "./words";
  import Write from "./Write.svelte";

  /** A `brief` one has only the origin, and such uses as show. */
  let { item, brief = false }: { item: Id; brief?: boolean } = $props();

  const why = live("why", () => item);
</script>

{#if why.value}
  {const { origin, changed, usage, age, lost_conversation, expiry, is_still_reading } = $derived(why.value)}
  {const uses = $derived(brief || usage.conversations === 0 ? countsOf(usage) : usesOf(usage))}
  {const remark = $derived(
    !brief &&
      dotted(
        is_still_reading && !origin?.turn && t("origin-still-reading"),
        !is_still_reading && lost_conversation && t("origin-lost", { conversation: lost_conversation }),
        !is_still_reading && origin && !origin.turn && t("origin-kept"),
        expiry && t("origin-expires", { agent: expiry.agent, day: date(expiry.day) }),
        age?.source === "file" && t("origin-age", { source: age.source, day: date(age.day) }),
      ),
  )}
  {#if origin || changed || uses || remark}
    <section aria-label={t("origin-title")}>
      {#if origin}<Write {origin} sentence={sentenceOf("learned", origin)} keys={OPEN_KEY} />{/if}
      {#if changed}
        <Write
          origin={changed}
          sentence={sentenceOf("changed", changed)}
          keys={origin?.turn ? undefined : OPEN_KEY}
        />
      {/if}
      {#if uses}<p class="faint small selectable" data-uses>{uses}</p>{/if}
      {#if remark}<p class="faint small selectable">{remark}</p>{/if}
    </section>
  {/if}
{/if}

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }
</style>
