<!-- @component The top of a doubt's detail: its kind, its project, and what is wrong in a sentence. -->
<script lang="ts">
  import type { DoubtRow } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import { say, t } from "@/words/words.svelte";
  import { KINDS } from "./kinds";

  let { doubt }: { doubt: DoubtRow } = $props();
</script>

<header>
  <p class="inline faint small">
    <Badge {...KINDS[doubt.kind]} label={t(`doubt-kind-${doubt.kind}`)} />
    <span class="cut">{say(doubt.place)}</span>
  </p>
  <h2 class="selectable">{say(doubt.message)}</h2>
</header>

<style>
  header {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
    overflow-wrap: anywhere;
  }

  h2 {
    font-size: var(--size-title);
    line-height: 24px;
  }
</style>
