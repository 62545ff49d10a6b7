<script lang="ts">
  import { untrack } from "svelte";
  import { desktop } from "@/api/desktop";
  import { coalesced, work } from "@/api/work.svelte";
  import { offer } from "@/commands/commands.svelte";
  import { dispatch, isTextField } from "@/commands/keys";
  import Notice from "@/components/Notice.svelte";
  import { SCREENS } from "@/screens";
  import { say, t } from "@/words/words.svelte";
  import { app, firstScreenFilled, loadState } from "./app.svelte";
  import { everywhere } from "./commands";
  import Progress from "./Progress.svelte";
  import { goBack, route } from "./router.svelte";
  import { loadScreen, views } from "./screen";
  import Sidebar from "./Sidebar.svelte";
  import { dropRefusals } from "./toasts.svelte";
  import { ACTUAL_SIZE } from "./zoom";

  const BACK_BUTTON = 3;

  const View = $derived(views.get(route().screen));
  const screenId = $derived(route().screen);
  const theme = $derived(app.preferences.theme);
  const reloadState = coalesced(loadState);
  const zoom = $derived(app.preferences.zoom);
  let themed = false;
  let zoomed = false;

  offer(everywhere);

  $effect(() => {
    if (work.revision > 0) reloadState();
  });

  // A refusal is about the screen on which it came.
  $effect(() => {
    void screenId;
    return () => untrack(dropRefusals);
  });

  $effect.pre(() => {
    const screen = SCREENS.find(({ id }) => id === route().screen);
    if (screen) void untrack(() => loadScreen(screen));
  });

  $effect(() => {
    themed ||= theme !== "system";
    if (themed) void desktop.setTheme(theme === "system" ? null : theme);
  });

  $effect(() => {
    zoomed ||= zoom !== ACTUAL_SIZE;
    if (zoomed) void desktop.setZoom(zoom / ACTUAL_SIZE);
  });

  $effect(() => {
    if (route().screen !== "overview" && View) void firstScreenFilled();
  });

  $effect(() => {
    if (app.drawn) untrack(() => SCREENS.filter(({ daily }) => daily).forEach(loadScreen));
  });

  /** The browser's own menu is for text only. */
  function oncontextmenu(event: MouseEvent) {
    if (!isTextField(event.target) && getSelection()?.isCollapsed !== false) event.preventDefault();
  }
</script>

<svelte:window
  onkeydown={(event) => dispatch(event, app.preferences.single_keys)}
  onmouseup={(event) => event.button === BACK_BUTTON && goBack()}
  ondragover={(event) => isTextField(event.target) || event.preventDefault()}
  ondrop={(event) => isTextField(event.target) || event.preventDefault()}
  {oncontextmenu}
/>

<div class="window">
  <Sidebar />
  <main aria-label={t(`nav-${route().screen}`)} data-screen={route().screen}>
    <Progress />
    {#each app.state.banners as banner (banner.key)}
      <div class="banner"><Notice tone="warn" text={say(banner)} /></div>
    {/each}
    {#key route()}
      {#if View}<View route={route()} />{/if}
    {/key}
  </main>
</div>

<style>
  .window {
    display: grid;
    grid-template: 100% / var(--sidebar) minmax(0, 1fr);
    height: 100%;
  }

  main {
    position: relative;
    display: flex;
    flex-direction: column;
    overflow: auto;
  }

  .banner {
    --radius: 0;
  }
</style>
