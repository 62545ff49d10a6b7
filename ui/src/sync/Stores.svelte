<script lang="ts">
  import type { SyncedStore } from "@/api/bindings";
  import Setting from "@/components/Setting.svelte";
  import Switch from "@/components/Switch.svelte";
  import { dotted, say, t } from "@/words/words.svelte";
  import { covers } from "./sync";

  interface Props {
    stores: SyncedStore[];
    /** The message for how much goes each way. */
    counts: string;
    excluded: string[];
    onchange: (folder: string, on: boolean) => unknown;
  }

  let { stores, counts, excluded, onchange }: Props = $props();

  function about({ hindrance, sent, received }: SyncedStore): string | undefined {
    if (hindrance) return say(hindrance);
    return sent + received > 0 ? t(counts, { sent, received }) : undefined;
  }
</script>

<div class="card">
  {#each stores as store, index (index)}
    {const name = $derived(dotted(say(store.place), say(store.name)))}
    {const on = $derived(!excluded.some((folder) => covers(folder, store.folder)))}
    <Setting {name} text={on ? about(store) : t("sync-excluded")}>
      {#if !store.hindrance}<Switch label={name} {on} onchange={(to) => onchange(store.folder, to)} />{/if}
    </Setting>
  {:else}
    <Setting text={t("sync-no-stores")} />
  {/each}
</div>
