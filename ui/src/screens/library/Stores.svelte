<!-- @component Global's stores, then the projects, of which the chosen one is unfolded. A narrow window has only the header's menu. -->
<script lang="ts">
  import Folder from "@lucide/svelte/icons/folder";
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import Layers from "@lucide/svelte/icons/layers";
  import type { Place, StoreRow } from "@/api/bindings";
  import NavButton from "@/components/NavButton.svelte";
  import { ICONS } from "@/items/kinds";
  import type { Scope } from "@/items/scope";
  import { number, say, t } from "@/words/words.svelte";

  let {
    places,
    archived,
    scope = $bindable(),
  }: { places: Place[]; archived: boolean; scope: Scope } = $props();

  let nav: HTMLElement;

  const projects = $derived(places.filter((place) => place.project));

  function count(stores: StoreRow[]): string {
    const sum = stores.reduce((sum, store) => sum + (archived ? store.archived : store.items), 0);
    return sum > 0 ? number(sum) : "";
  }

  const loaded = $derived(places.length > 0);
  $effect(() => {
    if (scope && loaded) nav.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  });
</script>

{#snippet rows(stores: StoreRow[])}
  {#each stores as store (store.id)}
    <NavButton
      label={say(store.name)}
      title={say(store.name)}
      icon={ICONS[store.kind]}
      current={scope === store.id}
      onclick={() => (scope = store.id)}
    >
      {count([store])}
    </NavButton>
  {/each}
{/snippet}

<nav aria-label={t("library-stores")} bind:this={nav}>
  <NavButton
    label={t("library-everything")}
    icon={Layers}
    current={!scope}
    onclick={() => (scope = undefined)}
  />
  {#each places.filter((place) => !place.project) as { name, stores }, index (index)}
    <h2>{say(name)}</h2>
    {@render rows(stores)}
  {/each}
  {#if projects.length}<h2>{t("library-projects")}</h2>{/if}
  {#each projects as { project, name, stores } (project?.id)}
    {const open = $derived(scope === project?.id || stores.some(({ id }) => id === scope))}
    <NavButton
      label={say(name)}
      title={project?.folder}
      icon={open ? FolderOpen : Folder}
      current={scope === project?.id}
      onclick={() => (scope = stores.length > 1 ? project?.id : stores[0]?.id)}
    >
      {open ? "" : count(stores)}
    </NavButton>
    {#if open}<div class="within">{@render rows(stores)}</div>{/if}
  {/each}
</nav>

<style>
  nav {
    flex: none;
    width: clamp(208px, 18%, 260px);
    padding: var(--space-2);
    overflow-y: auto;
    border-right: var(--hairline);
  }

  h2 {
    padding: var(--space-3) var(--space-2) var(--space-1);
    color: var(--text-faint);
    font-size: var(--size-small);
    font-weight: var(--medium);
  }

  .within {
    padding-left: var(--space-3);
  }

  @container (width < 940px) {
    nav {
      display: none;
    }
  }
</style>
