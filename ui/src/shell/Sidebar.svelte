<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import Badge from "@/components/Badge.svelte";
  import Keys from "@/components/Keys.svelte";
  import NavButton from "@/components/NavButton.svelte";
  import { amount, openGauge, stateOf } from "@/gauges/gauges";
  import Ring from "@/gauges/Ring.svelte";
  import { SCREENS } from "@/screens";
  import SyncButton from "@/sync/SyncButton.svelte";
  import { dotted, number, say, t } from "@/words/words.svelte";
  import { app } from "./app.svelte";
  import { keyList, search } from "./commands";
  import { go, route } from "./router.svelte";
  import type { Screen } from "./screen";

  let untucked = $state(false);

  const isTucked = ({ id, needs }: Screen) =>
    !untucked && needs !== undefined && !app.state.kinds.includes(needs) && id !== route().screen;
  const fullest = $derived(app.state.fullest);
</script>

{#snippet link({ id, icon, count }: Screen)}
  {const figure = $derived(count?.(app.state))}
  <NavButton
    label={t(`nav-${id}`)}
    title={t(`nav-${id}`)}
    {icon}
    current={id === route().screen}
    data-go={id}
    onclick={() => go({ screen: id })}
  >
    {figure ? number(figure) : ""}
  </NavButton>
{/snippet}

<nav aria-label={t("nav-screens")}>
  <div class="search">
    <NavButton label={search().label} icon={search().icon} onclick={() => search().run()}>
      <Keys keys="mod+k" />
    </NavButton>
  </div>
  {#each SCREENS.filter((screen) => !screen.foot && !screen.unlisted && !isTucked(screen)) as screen (screen.id)}
    {@render link(screen)}
  {/each}
  {#if SCREENS.some(isTucked)}
    <NavButton label={t("ui-more")} icon={Ellipsis} onclick={() => (untucked = true)} />
  {/if}

  <div class="grow"></div>

  {#if app.shell.demo}
    <p class="demo" title={t("nav-demo-text")}><Badge tone="accent" label={t("nav-demo")} /></p>
  {/if}
  {#if fullest}
    <button type="button" class="gauge inline" title={t("nav-fullest")} onclick={() => openGauge(fullest)}>
      <Ring gauge={fullest} />
      <span class="lines">
        <span class="cut">
          {dotted(say(fullest.place), fullest.state !== "ok" && stateOf(fullest).label)}
        </span>
        <span class="cut faint figures">{amount(fullest.binding)}</span>
      </span>
    </button>
  {/if}
  <SyncButton />
  <NavButton label={keyList().label} icon={keyList().icon} onclick={() => keyList().run()} />
  {#each SCREENS.filter((screen) => screen.foot) as screen (screen.id)}
    {@render link(screen)}
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    gap: 2px;
    padding: 10px var(--space-2) var(--space-2);
    overflow-y: auto;
    border-right: var(--hairline);
    background: var(--surface-side);
  }

  .search {
    margin-bottom: var(--space-3);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--line);
  }

  .demo {
    padding: var(--space-1) var(--space-2);
  }

  .gauge {
    flex: none;
    padding: 6px var(--space-2);
    border-radius: var(--radius);
    outline-offset: -2px;
  }

  .gauge:hover {
    background: var(--surface-hover);
  }

  .lines {
    display: grid;
    color: var(--text-soft);
    font-size: var(--size-small);
    line-height: 16px;
  }

  /* Icons alone. The words stay for screen readers. */
  @media (width < 800px) {
    nav {
      align-items: start;
      padding-right: 0;
    }

    nav :global(button) {
      width: 32px;
      gap: 0;
      overflow: hidden;
    }

    nav :global(button > span) {
      flex: 0 0 0;
      overflow: hidden;
      opacity: 0;
    }

    .demo {
      display: none;
    }
  }
</style>
