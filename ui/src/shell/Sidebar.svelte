<script lang="ts">
  import Badge from "@/components/Badge.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Keys from "@/components/Keys.svelte";
  import NavButton from "@/components/NavButton.svelte";
  import { SCREENS } from "@/screens";
  import SyncButton from "@/sync/SyncButton.svelte";
  import { number, t } from "@/words/words.svelte";
  import { app } from "./app.svelte";
  import { keyList, search } from "./commands";
  import Places from "./Places.svelte";
  import { go, route } from "./router.svelte";
  import { isTucked, type Screen } from "./screen";

  const listedAt = (where: Screen["listed"]) =>
    SCREENS.filter(
      (screen) => screen.listed === where && (!isTucked(screen) || screen.id === route().screen),
    );
</script>

{#snippet link({ id, icon, count }: Screen)}
  {const figure = $derived(count?.(app.state))}
  <NavButton
    label={t(`nav-${id}`)}
    title={t(`nav-${id}`)}
    {icon}
    current={id === route().screen && !route().place}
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
  {#each listedAt("top") as screen (screen.id)}{@render link(screen)}{/each}
  <Places />
  {#each listedAt("below") as screen (screen.id)}{@render link(screen)}{/each}
  <SyncButton />
  {#if app.shell.demo}
    <p class="demo" title={t("nav-demo-text")}><Badge tone="accent" label={t("nav-demo")} /></p>
  {/if}
  <div class="foot">
    {#each listedAt("foot") as screen (screen.id)}<div class="grow">{@render link(screen)}</div>{/each}
    <CommandButton command={keyList()} look="quiet" compact />
  </div>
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

  .foot {
    display: flex;
    align-items: center;
    gap: 2px;
  }

  .demo {
    padding: 2px var(--space-2);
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

    .foot {
      flex-direction: column;
    }

    .demo {
      display: none;
    }
  }
</style>
