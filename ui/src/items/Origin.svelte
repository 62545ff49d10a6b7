<!-- @component Where and when an item came from, as far as that is known. -->
<script lang="ts">
  import type { Id, Operation } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import { day, moment } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";

  let { item }: { item: Id } = $props();

  const origin = live("provenance", () => item);
  const seen = (key: string, { actor, time }: Operation) => t(key, { actor, time: moment(time) });
</script>

{#if origin.value}
  {const { written, branch, session, first, last } = $derived(origin.value)}
  <p class="faint small selectable">
    {dotted(
      written && t("library-origin-written", { day: day(written) }),
      branch && t("library-origin-branch", { branch }),
      session && t("library-origin-session", { session }),
      first && seen("library-origin-first", first),
      last && seen("library-origin-last", last),
    ) || t("library-origin-unknown")}
  </p>
{/if}
