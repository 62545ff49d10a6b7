<!-- @component What happened to one item, word by word. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { ItemDiff } from "@/api/bindings";
  import Badge from "@/components/Badge.svelte";
  import Frame from "@/components/Frame.svelte";
  import { dotted, t } from "@/words/words.svelte";
  import { isNamed } from "./kinds";
  import Runs from "./Runs.svelte";

  const TONES = { same: "plain", added: "good", removed: "bad" } as const;

  let { diff, title, children }: { diff: ItemDiff; title?: string; children?: Snippet } = $props();

  const { row, fate, runs } = $derived(diff);
</script>

<Frame>
  {#snippet caption()}
    <Badge label={t(`activity-item-${fate}`)} tone={TONES[fate]} />
    <span class="cut grow">
      {title ??
        dotted(isNamed(row) && row.title, row.place, row.store_name, row.archived && t("ui-archived"))}
    </span>
    {@render children?.()}
  {/snippet}
  <pre class="source selectable"><Runs {runs} whole={fate !== "same"} /></pre>
</Frame>
