<!-- @component An entity's neighbourhood, or the best connected entities of the graph. -->
<script lang="ts">
  import Maximize from "@lucide/svelte/icons/maximize";
  import Maximize2 from "@lucide/svelte/icons/maximize-2";
  import Minimize2 from "@lucide/svelte/icons/minimize-2";
  import Minus from "@lucide/svelte/icons/minus";
  import Plus from "@lucide/svelte/icons/plus";
  import Waypoints from "@lucide/svelte/icons/waypoints";
  import type { EntityRow, Id, PictureNode, PictureQuery } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import { type Command, offer } from "@/commands/commands.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import { pick } from "@/components/pick";
  import Segments from "@/components/Segments.svelte";
  import { t } from "@/words/words.svelte";
  import Swatch from "../Swatch.svelte";
  import { Stage } from "./stage";

  const ZOOM = 1.4;
  const PAN = 60;
  const ARROWS: Record<string, [number, number]> = {
    ArrowLeft: [1, 0],
    ArrowRight: [-1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
  };

  interface Props {
    filter: Omit<PictureQuery, "expanded">;
    current: EntityRow | undefined;
    tokenOf: (type: string | null) => string;
    onselect: (id: Id) => void;
    large: boolean;
  }

  let { filter, current, tokenOf, onselect, large = $bindable() }: Props = $props();

  let whole = $state(false);
  let stage = $state.raw<Stage>();
  let opened = $state.raw({ around: "", names: [] as string[] });

  const subject = $derived(
    whole ? { ...filter, order: undefined } : current && { store: filter.store, focus: current.title },
  );
  const around = $derived(JSON.stringify(subject ?? null));
  const expanded = $derived(opened.around === around ? opened.names : []);
  const asked = live("graph_picture", () => subject && { ...subject, expanded });
  const picture = $derived(asked.last);
  const types = $derived([...new Set(picture?.nodes.flatMap((node) => node.entity_type ?? []))]);
  const count = $derived(picture?.nodes.filter((node) => node.entity_type !== null).length ?? 0);
  const closed = $derived(picture?.nodes.filter((node) => node.more > 0) ?? []);

  function expand({ name }: PictureNode) {
    opened = { around, names: [...expanded, name] };
  }

  async function chooseToExpand(anchor?: HTMLElement) {
    const options = closed.map((node) => ({ value: node, label: node.name, hint: `+${node.more}` }));
    const answer = await pick({ title: t("graph-expand"), options, anchor });
    if (answer) expand(answer.value);
  }

  function attach(canvas: HTMLCanvasElement) {
    const select = (node: PictureNode) => node.entity_type !== null && onselect(node.id);
    const made = (stage = new Stage(canvas, { select, expand }));
    return () => made.end();
  }

  function onkeydown(event: KeyboardEvent) {
    const way = ARROWS[event.key];
    if (!way || event.altKey || event.shiftKey) return;
    event.preventDefault();
    stage?.pan({ x: way[0] * PAN, y: way[1] * PAN });
  }

  const tools: Command[] = $derived([
    ...(closed.length
      ? [{ id: "expand", label: t("graph-expand"), icon: Waypoints, keys: ["."], run: chooseToExpand }]
      : []),
    {
      id: "zoom-out",
      label: t("graph-zoom-out"),
      icon: Minus,
      keys: ["-"],
      run: () => stage?.zoom(1 / ZOOM),
      repeats: true,
    },
    {
      id: "zoom-in",
      label: t("graph-zoom-in"),
      icon: Plus,
      keys: ["=", "+"],
      run: () => stage?.zoom(ZOOM),
      repeats: true,
    },
    { id: "fit", label: t("graph-fit"), icon: Maximize, keys: ["0"], run: () => stage?.fit() },
    {
      id: "enlarge",
      label: t(large ? "graph-shrink" : "graph-enlarge"),
      icon: large ? Minimize2 : Maximize2,
      keys: ["z"],
      run: () => (large = !large),
    },
  ]);

  offer(() => [
    ...tools,
    { id: "whole", label: t(whole ? "graph-near" : "graph-whole"), keys: ["w"], run: () => (whole = !whole) },
  ]);

  $effect(() => {
    if (picture) void stage?.show({ picture, selected: current?.id, tokenOf });
  });
</script>

<figure>
  <div class="inline tools">
    <Segments
      label={t("ui-show")}
      options={[
        { value: false, label: t("graph-near") },
        { value: true, label: t("graph-whole") },
      ]}
      value={whole}
      onchange={(to) => (whole = to)}
    />
    <span class="grow"></span>
    {#each tools as command (command.id)}<CommandButton {command} look="quiet" compact />{/each}
  </div>
  <div class="stage">
    <!-- svelte-ignore a11y_no_interactive_element_to_noninteractive_role (the list and the relations say all that it shows) -->
    <canvas role="img" aria-label={t("graph-picture", { count })} tabindex="0" {onkeydown} {@attach attach}
    ></canvas>
  </div>
  <figcaption class="inline small faint">
    <ul class="grow">
      {#each types as type (type)}<li class="inline">
          <Swatch token={tokenOf(type)} /><span class="cut">{type}</span>
        </li>{/each}
    </ul>
    {#if picture}<span class="figures">{t("graph-shown", { count, total: picture.total })}</span>{/if}
  </figcaption>
</figure>

<style>
  figure {
    display: flex;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }

  .tools {
    flex-wrap: wrap;
    gap: 0;
    padding: var(--space-2) var(--space-2) 0 var(--space-3);
  }

  .stage {
    position: relative;
    flex: 1;
  }

  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    outline-offset: -2px;
    cursor: grab;
    touch-action: none;
  }

  figcaption {
    padding: 0 var(--space-3) var(--space-1) var(--space-4);
    white-space: nowrap;
  }

  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-3);
    max-height: 40px;
    overflow: hidden;
  }

  li {
    gap: var(--space-1);
    max-width: 140px;
  }
</style>
