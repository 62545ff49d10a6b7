<script lang="ts" generics="Value">
  import Check from "@lucide/svelte/icons/check";
  import { isComposing } from "@/commands/keys";
  import { t } from "@/words/words.svelte";
  import { type Closes, modal } from "./dialogs";
  import Keys from "./Keys.svelte";
  import { narrow, type Option, type Question } from "./pick";

  /** More than anyone scrolls through; typing finds the rest. */
  const SHOWN = 150;
  const MENU = { width: 280, height: 360, gap: 4, margin: 8 };

  let { title, options, more, anchor, close }: Question<Value> & Closes<Option<Value>> = $props();

  const id = $props.id();
  let typed = $state("");
  let shown = $state.raw<Option<Value>[]>();
  let active = $state(0);
  const hasIcons = $derived(shown?.some((option) => option.icon));
  let settled: Promise<unknown> = Promise.resolve();

  $effect(() => {
    const text = typed;
    settled = Promise.all([options, more?.(text.trim()) ?? []]).then(([fixed, made]) => {
      if (text !== typed) return;
      shown = [...narrow(fixed, text), ...made].slice(0, SHOWN);
      active = text
        ? 0
        : Math.max(
            0,
            shown.findIndex((option) => option.chosen),
          );
    });
  });

  $effect(() => {
    if (shown) document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  });

  function beside(element: HTMLElement): string {
    const box = element.getBoundingClientRect();
    const fits = box.left + MENU.width + MENU.margin < innerWidth;
    const left = fits ? box.left : Math.max(MENU.margin, box.right - MENU.width);
    const below = innerHeight - box.bottom;
    const [edge, room] =
      below > MENU.height || below > box.top
        ? [`top: ${box.bottom + MENU.gap}px`, below]
        : [`bottom: ${innerHeight - box.top + MENU.gap}px`, box.top];
    const height = Math.min(MENU.height, room - MENU.margin - MENU.gap);
    return `left: ${left}px; ${edge}; width: ${MENU.width}px; --height: ${height}px`;
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && shown?.length) active = (active + step + shown.length) % shown.length;
    else if (event.key === "Enter") void settled.then(() => shown?.[active] && close(shown[active]));
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  }
</script>

<dialog
  class={{ middle: !anchor }}
  style={anchor && beside(anchor)}
  aria-label={title}
  onclose={() => close()}
  {@attach modal}
>
  <div class="frame">
    <input
      role="combobox"
      aria-label={title}
      aria-expanded="true"
      aria-controls={id}
      aria-activedescendant={shown?.length ? `${id}-${active}` : undefined}
      placeholder={title}
      spellcheck="false"
      bind:value={typed}
      {onkeydown}
    />
    <div {id} class="options" role="listbox" aria-label={title}>
      {#each shown ?? [] as option, index (index)}
        {#if option.group && option.group !== shown?.[index - 1]?.group}
          <div class="group cut faint" aria-hidden="true">{option.group}</div>
        {/if}
        <!-- svelte-ignore a11y_click_events_have_key_events (the field above takes the keys) -->
        <div
          id="{id}-{index}"
          class="option inline"
          role="option"
          tabindex="-1"
          aria-selected={index === active}
          onmousemove={() => (active = index)}
          onclick={() => close(option)}
        >
          {#if option.icon}<option.icon />{:else if hasIcons}<span class="no-icon"></span>{/if}
          <span class="cut label">{option.label}</span>
          <span class="cut grow faint small">{option.hint}</span>
          {#if option.keys}<Keys keys={option.keys} />{/if}
          {#if option.chosen}<Check aria-label={t("ui-chosen")} />{/if}
        </div>
      {/each}
    </div>
    {#if shown?.length === 0}<p class="faint" role="status">{t("ui-no-match")}</p>{/if}
  </div>
</dialog>

<style>
  dialog {
    inset: auto;
    max-height: none;
    padding: 0;
    border: 0;
    border-radius: var(--radius-large);
    background: var(--surface-raised);
    box-shadow: var(--shadow);
    color: inherit;
  }

  dialog::backdrop {
    background: none;
  }

  .middle {
    --height: min(440px, 72vh);

    inset: 14vh 0 auto;
    width: 560px;
    margin-inline: auto;
  }

  .middle::backdrop {
    background: var(--backdrop);
  }

  .frame {
    display: flex;
    flex-direction: column;
    max-height: var(--height);
  }

  input {
    padding: var(--space-2) var(--space-3);
    border-bottom: 1px solid var(--line-strong);
    outline: none;
  }

  .middle input {
    padding: 14px var(--space-4);
    font-size: var(--size-reading);
  }

  .options {
    padding: var(--space-1);
    overflow-y: auto;
    scroll-padding-block: var(--space-8) var(--space-1);
  }

  .group {
    padding: var(--space-2) var(--space-2) 2px;
    font-size: var(--size-tiny);
    font-weight: var(--medium);
  }

  .option {
    height: 32px;
    padding: 0 var(--space-2);
    border-radius: var(--radius);
  }

  .middle :is(.option, .group) {
    padding-inline: var(--space-3);
  }

  .no-icon {
    flex: 0 0 16px;
  }

  .option :global(.lucide) {
    color: var(--text-faint);
  }

  .option[aria-selected="true"] {
    background: var(--accent-wash);
    box-shadow: inset 2px 0 var(--accent);
  }

  p {
    padding: var(--space-2) var(--space-4) var(--space-4);
  }
</style>
