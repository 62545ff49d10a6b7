<!-- @component Finds the store of the item that was asked for, then opens the Library there. -->
<script lang="ts">
  import { call } from "@/api/desktop";
  import { openingOf } from "@/search/search";
  import type { ScreenProps } from "@/shell/screen";
  import { complain } from "@/shell/toasts.svelte";
  import Browser, { type Start } from "./Browser.svelte";

  let { route }: ScreenProps = $props();

  let start = $state.raw<Start>();

  async function locate() {
    const { item, store, part } = route;
    start =
      item && !part
        ? undefined
        : { scope: store, archived: part === "archive", item: item ?? undefined, ...openingOf(route) };
    if (!item || start) return;
    const row = (await call("item", item).catch(complain))?.row;
    start = { scope: row?.store ?? store, archived: row?.archived ?? false, item };
  }

  void locate();
</script>

{#if start}<Browser {start} />{/if}
