<!-- @component Markdown as the core rendered it. Its links hold ids and addresses, never an `href`. -->
<script lang="ts">
  import "./prose.css";
  import { call } from "@/api/desktop";
  import { showItem } from "@/shell/router.svelte";
  import { t } from "@/words/words.svelte";
  import { partsOf } from "./parts";

  const LINKS = "[data-item], [data-url]";

  let { html }: { html: string } = $props();

  let wanted = $state(1);

  const { parts, more } = $derived(partsOf(html, wanted));

  /** A long text is laid out as the person scrolls towards its end. */
  function extend(end: HTMLElement) {
    const root = end.closest("[data-scrolls]");
    const watcher = new IntersectionObserver(([seen]) => seen?.isIntersecting && (wanted += 1), {
      root,
      rootMargin: "100%",
    });
    watcher.observe(end);
    return () => watcher.disconnect();
  }

  function prepare(prose: HTMLElement) {
    for (const link of prose.querySelectorAll<HTMLElement>(LINKS)) {
      Object.assign(link, { role: "link", tabIndex: 0, title: link.dataset.url ?? "" });
    }
    for (const dead of prose.querySelectorAll<HTMLElement>(".dead")) dead.title = t("library-dead-link");
    for (const link of prose.querySelectorAll<HTMLElement>(".outside"))
      link.dataset.label = t("library-outside-link");
    for (const cut of prose.querySelectorAll<HTMLElement>("hr.cut")) {
      cut.ariaLabel = t("library-cut", { reader: cut.dataset.reader });
    }
  }

  function follow(event: MouseEvent | KeyboardEvent) {
    if (event instanceof KeyboardEvent && event.key !== "Enter") return;
    const { item, url } = (event.target as Element).closest<HTMLElement>(LINKS)?.dataset ?? {};
    if (item) showItem(item);
    else if (url) void call("open_link", url);
  }
</script>

<!-- svelte-ignore a11y_no_static_element_interactions (it listens on behalf of the links inside) -->
<div onclick={follow} onkeydown={follow}>
  {#each parts as part, index (index)}
    {#key part}
      <!-- eslint-disable-next-line svelte/no-at-html-tags -- the core escapes all raw HTML -->
      <div class="prose selectable" {@attach prepare}>{@html part}</div>
    {/key}
  {/each}
  {#if more}{#key wanted}<p class="faint" {@attach extend}>{t("ui-working")}</p>{/key}{/if}
</div>
