<!-- @component Finds the place of the item that was asked for, then opens the Library there. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { call } from "@/api/desktop";
  import { redirect, route as present } from "@/shell/router.svelte";
  import type { ScreenProps } from "@/shell/screen";
  import { complain } from "@/shell/toasts.svelte";
  import Browser from "./Browser.svelte";
  import { routeOf } from "./view";

  let { route }: ScreenProps = $props();

  const asked = untrack(() => route);
  const sought = asked.part ? undefined : asked.item;

  async function locate(item: string) {
    const row = (await call("item", item).catch(complain))?.row;
    if (present() === asked) redirect(row ? routeOf(row) : { ...asked, part: "all" });
  }

  if (sought) void locate(sought);
</script>

{#if !sought}<Browser route={asked} />{/if}
