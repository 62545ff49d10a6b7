<!-- @component Markdown as the core rendered it. Its links hold ids and addresses, never an `href`. -->
<script lang="ts">
  import "./prose.css";
  import { call } from "@/api/desktop";
  import { showItem } from "@/shell/router.svelte";
  import { t } from "@/words/words.svelte";

  const LINKS = "[data-item], [data-url]";

  let { html }: { html: string } = $props();

  function prepare(prose: HTMLElement) {
    void html;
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
<div class="prose selectable" onclick={follow} onkeydown={follow} {@attach prepare}>
  <!-- eslint-disable-next-line svelte/no-at-html-tags -- the core escapes all raw HTML -->
  {@html html}
</div>
