<script lang="ts">
  import Choice from "@/components/Choice.svelte";
  import { t } from "@/words/words.svelte";
  import Labelled from "./Labelled.svelte";

  let { types = [], value = $bindable() }: { types?: string[]; value: string } = $props();

  const label = $derived(t("search-item_type"));
  const options = $derived(
    types.map((type) => ({ value: type, label: type, hint: t("library-type-hint", { type }) })),
  );
</script>

<Labelled {label}><Choice {label} {options} {value} onchange={(to) => (value = to)} /></Labelled>
