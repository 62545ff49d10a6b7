<!-- @component An icon in rows that change with each key. Copying one is far quicker than making it. -->
<script lang="ts" module>
  import type { LucideIcon } from "@lucide/svelte";
  import { mount } from "svelte";

  const made = new WeakMap<LucideIcon, HTMLElement>();

  function copyOf(icon: LucideIcon): Node[] {
    let target = made.get(icon);
    if (!target) {
      made.set(icon, (target = document.createElement("span")));
      mount(icon, { target });
    }
    return [...target.children].map((child) => child.cloneNode(true));
  }
</script>

<script lang="ts">
  let { icon }: { icon: LucideIcon } = $props();

  const shown = $derived(icon);
</script>

<span class="faint" {@attach (span) => span.replaceChildren(...copyOf(shown))}></span>

<style>
  span {
    display: flex;
    flex: none;
  }
</style>
