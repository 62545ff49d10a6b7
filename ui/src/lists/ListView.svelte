<!-- @component Draws a `List`, only the rows in sight, and offers the keys that move through it. -->
<script lang="ts" generics="Row extends Listed">
  import { flushSync, onMount, type Snippet } from "svelte";
  import { Virtualizer, type VirtualizerHandle } from "virtua/svelte";
  import { type Command, offer } from "@/commands/commands.svelte";
  import { holdsMod } from "@/commands/keys";
  import Tick from "@/components/Tick.svelte";
  import { t } from "@/words/words.svelte";
  import type { List, Listed } from "./list.svelte";

  interface Props {
    list: List<Row>;
    label: string;
    row: Snippet<[Row]>;
    /** The usual height of a row. */
    height?: number;
    /** A heading, drawn where it differs from that of the row before. */
    heading?: (row: Row) => string | undefined;
    /** What stands at the start of a row. If rows can be ticked, it gives way to the tick. */
    lead?: Snippet<[Row]>;
    tickable?: boolean;
    /** False for all but one, where several lists share a screen. */
    active?: boolean;
    onactivate?: () => void;
    ondragstart?: (row: Row, event: DragEvent) => void;
  }

  let {
    list,
    label,
    row,
    height = 56,
    heading,
    lead,
    tickable = false,
    active = true,
    onactivate,
    ondragstart,
  }: Props = $props();

  const id = $props.id();
  /** The virtualizer needs only a length: rows are looked up by index. */
  const slots = $derived(new Array<undefined>(list.total));
  let box: HTMLElement;
  let virtual = $state<VirtualizerHandle>();

  const isCurrent = (index: number) => active && index === list.index && !list.gone;

  function sight(): [number, number] {
    const top = box.scrollTop;
    return [virtual?.findItemIndex(top) ?? 0, virtual?.findItemIndex(top + box.clientHeight) ?? 0];
  }

  function show(index: number) {
    // Scrolling by hand takes effect at once, so a quick run of keys always finds its rows fetched.
    const drawn = document.getElementById(`${id}-${index}`)?.parentElement;
    if (drawn && drawn.style.visibility !== "hidden") drawn.scrollIntoView({ block: "nearest" });
    else if (index === 0) box.scrollTop = 0;
    else virtual?.scrollToIndex(index, { align: "nearest" });
    list.scrolled();
  }

  function holdStill(from: number, to: number, change: () => void) {
    const offset = box.scrollTop - (virtual?.getItemOffset(from) ?? 0);
    const scrolled = box.scrollTop > 0;
    flushSync(change);
    if (scrolled && from !== to) virtual?.scrollToIndex(to, { offset });
  }

  function extend(by: number) {
    const from = list.current;
    list.step(by);
    const back = list.current !== from && list.current && list.ticked.has(list.current.id);
    list.tick(from, !back);
    list.tick(list.current, true);
  }

  function onclick(event: MouseEvent, index: number) {
    const onTick = event.target instanceof Element && event.target.closest(".lead");
    onactivate?.();
    if (tickable && event.shiftKey) void list.tickRange(list.index, index);
    else if (tickable && (onTick || holdsMod(event))) list.tick(list.at(index));
    else list.ticked.clear();
    list.moveTo(index);
  }

  function read(pages: number) {
    const detail = document.querySelector("main [data-scrolls]");
    detail?.scrollBy({ top: pages * detail.clientHeight * 0.8 });
  }

  function commands(): Command[] {
    const page = () => Math.max(1, Math.floor(box.clientHeight / height) - 1);
    const key = (id: string, keys: string[], run: () => unknown, repeats = true): Command => {
      return { id, label: t(`key-${id}`), keys, run, repeats, group: "list", unlisted: true };
    };
    // The keys that scroll are left to the detail while it has the focus.
    const reading = document.activeElement?.matches("[data-scrolls]:focus-visible");
    const scrolling = (key: string) => (reading ? [] : [key]);
    const moving = [
      key("next", ["j", ...scrolling("arrowdown")], () => list.step(1)),
      key("previous", ["k", ...scrolling("arrowup")], () => list.step(-1)),
      key("next", scrolling("pagedown"), () => list.step(page())),
      key("previous", scrolling("pageup"), () => list.step(-page())),
      key("next", scrolling("end"), () => list.moveTo(list.total - 1)),
      key("previous", scrolling("home"), () => list.moveTo(0)),
      key("read", ["space"], () => read(1)),
      key("read", ["shift+space"], () => read(-1)),
    ];
    const ticking = [
      key("tick", ["x"], () => list.gone || list.tick(list.current), false),
      key("extend", ["shift+j", "shift+arrowdown"], () => extend(1)),
      key("extend", ["shift+k", "shift+arrowup"], () => extend(-1)),
      key("none", ["escape"], () => list.ticked.clear()),
      {
        ...key("all", ["mod+a"], () => list.tickRange(0, list.total - 1), false),
        group: undefined,
        unlisted: false,
      },
    ];
    return tickable ? [...moving, ...ticking] : moving;
  }

  offer(() => (active ? commands() : []));

  onMount(() => {
    list.scroller = { sight, show, holdStill };
    if (list.index > 0) virtual?.scrollToIndex(list.index, { align: "center" });
    return () => (list.scroller = undefined);
  });

  $effect(() => {
    if (active && !document.activeElement?.matches("input, textarea, dialog *"))
      box.focus({ preventScroll: true });
  });
</script>

<div
  class={["list", { tickable, ticking: list.ticked.size > 0 }]}
  role="listbox"
  aria-label={label}
  aria-activedescendant={list.current && isCurrent(list.index) ? `${id}-${list.index}` : undefined}
  tabindex="0"
  onfocus={onactivate}
  bind:this={box}
>
  <Virtualizer
    data={slots}
    itemSize={height}
    bufferSize={300}
    onscroll={() => list.scrolled()}
    bind:this={virtual}
  >
    <!-- eslint-disable-next-line @typescript-eslint/no-unused-vars -- slots are empty -->
    {#snippet children(_, index)}
      {const item = $derived(list.at(index))}
      {const before = $derived(list.at(index - 1))}
      {const title = $derived(item && heading?.(item))}
      {#if title && (before ? title !== heading?.(before) : index === 0)}
        <div class="heading cut" aria-hidden="true">{title}</div>
      {/if}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list has the focus and the keys) -->
      <div
        id="{id}-{index}"
        class="row"
        role="option"
        aria-selected={isCurrent(index)}
        aria-checked={list.ticked.size > 0 ? item && list.ticked.has(item.id) : undefined}
        aria-posinset={index + 1}
        aria-setsize={list.total}
        style:min-height="{height}px"
        draggable={ondragstart && true}
        ondragstart={(event) => item && ondragstart?.(item, event)}
        onclick={(event) => onclick(event, index)}
      >
        {#if item}
          {#if lead}
            <span class="lead">
              <span class="usual">{@render lead(item)}</span>
              <span class="box"><Tick on={list.ticked.has(item.id)} /></span>
            </span>
          {/if}
          {@render row(item)}
        {/if}
      </div>
    {/snippet}
  </Virtualizer>
</div>

<style>
  .list {
    flex: 1;
    min-height: 0;
    padding-left: var(--space-2);
    /* The scroll bar's track is the right margin. */
    overflow: hidden scroll;
    /* A change inside then lays out and paints nothing else. */
    contain: strict;
    outline: none;
    scroll-padding-block: var(--space-8);
  }

  .list::after {
    display: block;
    height: var(--space-2);
    content: "";
  }

  .heading {
    padding: var(--space-3) var(--space-2) var(--space-1);
    color: var(--text-faint);
    font-size: var(--size-small);
    font-weight: var(--medium);
  }

  .row {
    display: flex;
    align-items: start;
    gap: var(--space-2);
    padding: var(--space-2);
    border-radius: var(--radius);
  }

  .row:hover,
  .row[aria-checked="true"] {
    background: var(--surface-hover);
  }

  .row[aria-selected="true"] {
    background: var(--accent-wash);
  }

  /* The current row stands for the list's focus. */
  .list:focus .row[aria-selected="true"] {
    box-shadow: inset 2px 0 var(--accent);
  }

  .list:focus-visible:not([aria-activedescendant]) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }

  .lead {
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 24px;
    margin: -2px -4px;
    color: var(--text-faint);
  }

  .usual {
    display: flex;
  }

  .box,
  .ticking .usual,
  .tickable .lead:hover .usual {
    display: none;
  }

  .ticking .box,
  .tickable .lead:hover .box {
    display: flex;
  }
</style>
