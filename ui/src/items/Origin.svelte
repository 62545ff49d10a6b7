<!-- @component Where and when an item came from, as far as that is known. -->
<script lang="ts">
  import type { Id, Operation } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import Why from "@/conversations/Why.svelte";
  import { day, moment } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";

  /** A `brief` one has only the words that led to it, and such uses as show. */
  let { item, brief = false }: { item: Id; brief?: boolean } = $props();

  const origin = live("provenance", () => (brief ? undefined : item));
  const seen = (key: string, { actor, time }: Operation) => t(key, { actor, time: moment(time) });
</script>

<Why {item} {brief} />
{#if origin.value && !brief}
  {const { written, branch, first, last } = $derived(origin.value)}
  {const known = $derived(
    dotted(
      written && t("library-origin-written", { day: day(written) }),
      branch && t("library-origin-branch", { branch }),
      first && seen("library-origin-first", first),
      last && seen("library-origin-last", last),
    ),
  )}
  {#if known}<p class="faint small selectable">{known}</p>{/if}
{/if}
