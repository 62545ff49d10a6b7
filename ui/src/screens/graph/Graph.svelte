<!-- @component Opens the graph that the route names or that holds its item, or else the first with anything in it. -->
<script lang="ts">
  import Network from "@lucide/svelte/icons/network";
  import { untrack } from "svelte";
  import { addPlace } from "@/actions/places";
  import { live } from "@/api/live.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import Refused from "@/components/Refused.svelte";
  import type { ScreenProps } from "@/shell/screen";
  import { t } from "@/words/words.svelte";
  import Explorer from "./Explorer.svelte";

  let { route }: ScreenProps = $props();

  const start = untrack(() => ({ ...route }));
  let chosen = $state(start.store);

  const graphs = live("graphs", () => null);
  const holder = live("item", () => (chosen ? undefined : (start.item ?? undefined)));
  const waiting = $derived(!chosen && start.item && !holder.value && !holder.refusal);
  const graph = $derived.by(() => {
    const all = graphs.value ?? [];
    const wanted = chosen ?? holder.value?.row.store;
    return all.find(({ id }) => id === wanted) ?? all.find(({ counts }) => counts.entities > 0) ?? all[0];
  });

  // Once a graph is shown, a change to another never takes its place.
  $effect(() => {
    if (!waiting) chosen ??= graph?.id;
  });
</script>

{#if graphs.value && graph && !waiting}
  {#key graph.id}
    <Explorer
      {graph}
      graphs={graphs.value}
      first={start.item ?? undefined}
      onchoose={(store) => (chosen = store)}
    />
  {/key}
{:else}
  <Header title={t("nav-graph")} />
  <Refused refusal={graphs.refusal} />
  {#if graphs.value?.length === 0}
    <Empty icon={Network} title={t("graph-empty")} text={t("graph-empty-text")}>
      <CommandButton command={addPlace("file")} />
    </Empty>
  {/if}
{/if}
