<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";
  import { t } from "@/words/words.svelte";
  import Button from "./Button.svelte";
  import { type Closes, modal } from "./dialogs";

  interface Props extends Closes {
    title: string;
    wide?: boolean;
    children: Snippet;
    buttons?: Snippet;
  }

  let { title, wide = false, close, children, buttons }: Props = $props();

  let body = $state<HTMLElement>();
  let height = $state(0);
  /** Text that scrolls is a stop for Tab, so that the keyboard can scroll it. */
  const scrolls = $derived(height > 0 && (body?.scrollHeight ?? 0) > height);

  /** The focus starts on the text, where a ring would only be noise until the person moves it. */
  let hasTabbed = $state(false);

  /** A long preview can still be read once the focus is on the buttons. */
  function onkeydown({ key, target }: KeyboardEvent) {
    hasTabbed ||= key === "Tab";
    const pages = { PageDown: 1, PageUp: -1 }[key];
    if (pages && body && !body.contains(target as Node)) body.scrollBy({ top: pages * body.clientHeight });
  }
</script>

<dialog
  {onkeydown}
  class={{ wide, untouched: !hasTabbed }}
  aria-label={title}
  onclose={() => close()}
  {@attach modal}
>
  <div class="frame">
    <header class="inline">
      <h2 class="grow cut">{title}</h2>
      <Button label={t("ui-close")} icon={X} look="quiet" compact onclick={() => close()} />
    </header>
    <!-- svelte-ignore a11y_autofocus, a11y_no_noninteractive_tabindex (a dialog starts on its text, so that a stray Enter confirms nothing) -->
    <div class="body" tabindex={scrolls ? 0 : -1} autofocus bind:this={body} bind:clientHeight={height}>
      {@render children()}
    </div>
    {#if buttons}<footer class="inline">{@render buttons()}</footer>{/if}
  </div>
</dialog>

<style>
  /* From the top, so that nothing moves when a preview arrives. */
  dialog {
    margin-top: 7vh;
    width: 520px;
    background: var(--surface);
  }

  .wide {
    width: 800px;
  }

  .frame {
    display: flex;
    flex-direction: column;
    max-height: 88vh;
  }

  header {
    padding: var(--space-3) var(--space-3) var(--space-1) var(--space-5);
    font-size: var(--size-reading);
  }

  .body {
    display: grid;
    grid-auto-rows: max-content;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-4);
    padding: var(--space-1) var(--space-5) var(--space-5);
    overflow-y: auto;
    outline-offset: -2px;
  }

  .untouched .body,
  .body[tabindex="-1"] {
    outline: none;
  }

  footer {
    flex-wrap: wrap;
    justify-content: end;
    padding: var(--space-3) var(--space-5);
    border-top: var(--hairline);
  }
</style>
