<!-- @component A switch for each store, and one for all of a project. -->
<script lang="ts">
  import type { SyncedStore } from "@/api/bindings";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import Switch from "@/components/Switch.svelte";
  import { dotted, say, t } from "@/words/words.svelte";
  import { byPlace, covers } from "./sync";

  interface Props {
    stores: SyncedStore[];
    /** The message for how much goes each way. */
    counts: string;
    excluded: string[];
    onchange: (folder: string, on: boolean) => unknown;
  }

  let { stores, counts, excluded, onchange }: Props = $props();

  const isOn = (folder: string) => !excluded.some((outer) => covers(outer, folder));

  function about({ folder, hindrance, sent, received }: SyncedStore): string | undefined {
    if (!isOn(folder)) return t("sync-excluded");
    if (hindrance) return say(hindrance);
    return sent + received > 0 ? t(counts, { sent, received }) : undefined;
  }
</script>

{#each byPlace(stores) as { project, place, members } (project)}
  {const title = $derived(say(place))}
  <Section {title}>
    {#snippet aside()}
      {#if project}
        <span class="whole">
          <Switch
            label={t("sync-whole-project", { name: title })}
            on={isOn(project)}
            onchange={(on) => onchange(project, on)}
          />
        </span>
      {/if}
    {/snippet}
    <div class="card">
      {#if project && !isOn(project)}
        <Setting text={t("sync-excluded")} />
      {:else}
        {#each members as store, index (index)}
          <Setting name={say(store.name)} text={about(store)}>
            {#if !store.hindrance || store.is_stuck}
              <Switch
                label={dotted(title, say(store.name))}
                on={isOn(store.folder)}
                onchange={(on) => onchange(store.folder, on)}
              />
            {/if}
          </Setting>
        {/each}
      {/if}
    </div>
  </Section>
{:else}
  <div class="card"><Setting text={t("sync-no-stores")} /></div>
{/each}

<style>
  /* In line with the switches in the card below. */
  .whole {
    display: flex;
    padding-inline-end: calc(var(--space-3) + 1px);
  }
</style>
