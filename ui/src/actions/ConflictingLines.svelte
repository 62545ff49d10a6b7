<!-- @component The lines that the person and someone else both changed, side by side. -->
<script lang="ts">
  import type { EditConflict } from "@/api/bindings";
  import Sides from "@/components/Sides.svelte";
  import { t } from "@/words/words.svelte";

  let { conflict }: { conflict: EditConflict } = $props();

  const linesOf = (side: "mine" | "theirs") =>
    conflict.lines.map((lines) => lines[side].trimEnd() || t("editing-line-removed")).join("\n");
</script>

<Sides
  sides={[
    { title: t("editing-mine"), text: linesOf("mine") },
    { title: t("ui-on-disk"), text: linesOf("theirs") },
  ]}
/>
