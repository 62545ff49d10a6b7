<!-- @component Global's stores, then the projects, of which the chosen one is unfolded. A narrow window has only the header's menu. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import Folder from "@lucide/svelte/icons/folder";
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import Layers from "@lucide/svelte/icons/layers";
  import { untrack } from "svelte";
  import { Virtualizer, type VirtualizerHandle } from "virtua/svelte";
  import type { Phrase, Place, StoreRow } from "@/api/bindings";
  import NavButton from "@/components/NavButton.svelte";
  import { ICONS } from "@/items/kinds";
  import { isMixed, type Scope } from "@/items/scope";
  import { dotted, number, t } from "@/words/words.svelte";
  import { agentsView } from "./commands";

  interface Line {
    /** A phrase is worded only once it is in sight. */
    label: Phrase | string;
    /** A line without one is a heading. */
    run?: () => unknown;
    icon?: LucideIcon;
    title?: string | null;
    current?: boolean;
    counted?: Counts[];
    within?: boolean;
  }

  type Counts = Pick<StoreRow, "items" | "archived">;

  interface Props {
    places: Place[];
    archived: boolean;
    scope: Scope;
    /** Goes to the next or the previous store. */
    onstep: (by: number) => void;
  }

  const HEIGHT = 28;

  let { places, archived, scope = $bindable(), onstep }: Props = $props();

  let virtual = $state<VirtualizerHandle>();

  const choice = (id: Scope) => ({ current: scope === id, run: () => (scope = id) });

  function ofStore(store: StoreRow): Line {
    return { ...choice(store.id), label: store.name, icon: ICONS[store.kind], counted: [store] };
  }

  function ofProject(place: Place): Line[] {
    const { project, name, stores, shared } = place;
    if (!project) return [];
    const run = () => (scope = isMixed(place) ? project.id : stores[0]?.id);
    const line = { label: name, title: project.folder, current: scope === project.id, run };
    if (!line.current && !stores.some(({ id }) => id === scope))
      return [{ ...line, icon: Folder, counted: [...stores, { items: shared, archived: 0 }] }];
    const inner = [...stores.map(ofStore), agentsView(project.id)];
    return [{ ...line, icon: FolderOpen }, ...inner.map((one) => ({ ...one, within: true }))];
  }

  const lines = $derived.by((): Line[] => {
    const projects = places.flatMap(ofProject);
    return [
      { ...choice(undefined), label: t("library-everything"), icon: Layers },
      ...places.flatMap(({ project, name, stores }) =>
        project ? [] : [{ label: name }, ...stores.map(ofStore)],
      ),
      ...(projects.length ? [{ label: t("library-projects") }, ...projects] : []),
    ];
  });
  const current = $derived(lines.findIndex((line) => line.current));

  function count(stores: Counts[] = []): string {
    const sum = stores.reduce((sum, store) => sum + (archived ? store.archived : store.items), 0);
    return sum > 0 ? number(sum) : "";
  }

  function onkeydown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    onstep(by);
  }

  const loaded = $derived(places.length > 0);
  $effect(() => {
    void scope;
    if (loaded) untrack(() => current >= 0 && virtual?.scrollToIndex(current, { align: "nearest" }));
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (one stop for Tab, however many projects there are; the arrows move within it) -->
<nav aria-label={t("library-stores")} tabindex="0" {onkeydown}>
  <Virtualizer data={lines} itemSize={HEIGHT} bind:this={virtual}>
    {#snippet children({ label: name, run, icon, title, current, counted, within })}
      {const label = $derived(dotted(name))}
      {#if run}
        <div class={{ within }}>
          <NavButton {label} title={title ?? label} {icon} {current} tabindex={-1} onclick={() => run()}>
            {count(counted)}
          </NavButton>
        </div>
      {:else}
        <h2>{label}</h2>
      {/if}
    {/snippet}
  </Virtualizer>
</nav>

<style>
  nav {
    flex: none;
    width: clamp(208px, 18%, 260px);
    padding: var(--space-2);
    overflow-y: auto;
    border-right: var(--hairline);
    outline-offset: -2px;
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
