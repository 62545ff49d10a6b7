<!-- @component Finds the store that was asked for, or else the one being worked on or the fullest, and offers the others. -->
<script lang="ts">
  import Gauge from "@lucide/svelte/icons/gauge";
  import { live } from "@/api/live.svelte";
  import Choice from "@/components/Choice.svelte";
  import Empty from "@/components/Empty.svelte";
  import Header from "@/components/Header.svelte";
  import Refused from "@/components/Refused.svelte";
  import { amount } from "@/gauges/gauges";
  import { go } from "@/shell/router.svelte";
  import type { ScreenProps } from "@/shell/screen";
  import { dotted, t } from "@/words/words.svelte";
  import { unfinishedStore } from "./choices.svelte";
  import Room from "./Room.svelte";

  let { route }: ScreenProps = $props();

  const stores = live("budgeted", () => null);
  const options = $derived(
    (stores.value ?? []).map(({ store, place, store_name, gauge }) => ({
      value: store,
      label: dotted(place, store_name),
      hint: gauge ? amount(gauge.binding) : undefined,
    })),
  );

  // Chosen once, since making room changes which store is the fullest.
  let found = $state<string>();
  $effect(() => {
    const asked = stores.value?.find(({ index }) => index && index === route.item);
    const unfinished = stores.value?.find(({ store }) => store === unfinishedStore());
    found ??= (asked ?? unfinished ?? stores.value?.[0])?.store;
  });
  const store = $derived(route.store ?? found);

  // An instruction file has a gauge too, but only its author can say what to cut. It opens with the cut drawn in.
  const isOther = $derived(route.store && stores.value?.every((one) => one.store !== route.store));
  const gauges = live("overview", () => (isOther ? null : undefined));
  $effect(() => {
    const item = gauges.value?.gauges.find((gauge) => gauge.store === route.store)?.item;
    if (isOther && item) go({ screen: "library", store: route.store, item });
  });
</script>

{#if store}
  <Room {store}>
    <Choice
      quiet
      label={t("budget-store")}
      {options}
      value={store}
      onchange={(store) => go({ screen: "budget", store })}
    />
  </Room>
{:else}
  <Header title={t("nav-budget")} />
  <Refused refusal={stores.refusal} />
  {#if stores.value?.length === 0}
    <Empty icon={Gauge} title={t("budget-empty")} text={t("budget-empty-text")} />
  {/if}
{/if}
