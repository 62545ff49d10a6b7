<script lang="ts" generics="Value">
  import { untrack } from "svelte";
  import { innerHeight, innerWidth } from "svelte/reactivity/window";
  import { isComposing } from "@/commands/keys";
  import { t } from "@/words/words.svelte";
  import { type Closes, modal } from "./dialogs";
  import OptionLine from "./OptionLine.svelte";
  import Options from "./Options.svelte";
  import { narrow, type Option, type Question } from "./pick";

  /** More than anyone scrolls through; typing finds the rest. */
  const SHOWN = 150;

  let { title, options, more, anchor, close }: Question<Value> & Closes<Option<Value>> = $props();

  const hasNotes = untrack(() => Array.isArray(options) && options.some(({ note }) => note));
  const MENU = {
    ...(hasNotes ? { width: 400, height: 640 } : { width: 300, height: 360 }),
    gap: 4,
    margin: 8,
  };

  const id = $props.id();
  let typed = $state("");
  let shown = $state.raw<Option<Value>[]>();
  let active = $state(0);
  const hasIcons = $derived(shown?.some((option) => option.icon) ?? false);
  let settled: Promise<unknown> = Promise.resolve();

  $effect(() => {
    const text = typed;
    settled = Promise.all([options, more?.(text.trim()) ?? []]).then(([fixed, made]) => {
      if (text !== typed) return;
      shown = [...narrow(fixed, text), ...made].slice(0, SHOWN);
      const chosen = shown.findIndex((option) => option.chosen);
      active = text ? 0 : Math.max(0, chosen);
    });
  });

  function beside(element: HTMLElement): string {
    // Read from Svelte, so that the menu follows its button when the window is resized.
    const [windowWidth, windowHeight] = [innerWidth.current ?? 0, innerHeight.current ?? 0];
    const box = element.getBoundingClientRect();
    const fits = box.left + MENU.width + MENU.margin < windowWidth;
    const left = fits ? box.left : Math.max(MENU.margin, box.right - MENU.width);
    const below = windowHeight - box.bottom;
    const [edge, room] =
      below > MENU.height || below > box.top
        ? [`top: ${box.bottom + MENU.gap}px`, below]
        : [`bottom: ${windowHeight - box.top + MENU.gap}px`, box.top];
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
    <Options {id} label={title} rows={shown ?? []} {active} onpoint={(to) => (active = to)} onchoose={close}>
      {#snippet row(option)}<OptionLine {option} indented={hasIcons} />{/snippet}
    </Options>
    {#if shown?.length === 0}<p class="faint" role="status">{t("ui-no-match")}</p>{/if}
  </div>
</dialog>

<style>
  dialog:not(.middle) {
    --option-inset: var(--space-2);

    inset: auto;
    margin: 0;
    border: 0;
    box-shadow: var(--shadow);

    &::backdrop {
      background: none;
    }
  }

  .middle {
    --height: min(440px, 80vh);

    width: 560px;
    margin-top: 12vh;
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

  p {
    padding: var(--space-2) var(--space-4) var(--space-4);
  }
</style>
