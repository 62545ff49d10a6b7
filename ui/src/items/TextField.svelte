<!-- @component A field as tall as its text. Markdown gets CodeMirror, and a plain field takes the keys until that has loaded. -->
<script lang="ts">
  import type { EditorView } from "@codemirror/view";
  import { untrack } from "svelte";
  import type { Id } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import { codeMirror } from "./code/loader.svelte";

  interface Props {
    label: string;
    value: string;
    oninput: (text: string) => void;
    /** Makes it a Markdown editor, whose wikilinks lead into this store. */
    store?: Id;
    /** Takes the focus, with the caret at the end. */
    focused?: boolean;
    /** One line to start with, and never more than a few. */
    compact?: boolean;
  }

  /** A plain field lays all of its text out again at each key, and CodeMirror only the lines in sight. */
  const LONG = 50_000;

  let { label, value, oninput, store, focused = false, compact = false }: Props = $props();

  let field = $state<HTMLTextAreaElement>();
  let view = $state.raw<EditorView>();

  /** What the editor holds, which saves asking it for megabytes at each key. */
  let held: string | undefined;

  const long = $derived(value.length > LONG || view !== undefined);
  const code = $derived((store || long) && codeMirror());
  const names = live("link_names", () => store);

  function append({ currentTarget }: { currentTarget: HTMLTextAreaElement }) {
    oninput(value + currentTarget.value);
    currentTarget.value = "";
  }

  function mountCode(parent: HTMLElement) {
    const setup = untrack(() => ({
      text: value,
      label,
      names: () => names.last ?? [],
      oninput: (text: string) => oninput((held = text)),
    }));
    const made = code ? code.create(parent, setup) : undefined;
    view = made;
    return () => made?.destroy();
  }

  $effect(() => {
    if (!view || value === held) return;
    const text = (held = value.replace(/\r\n?/g, "\n"));
    if (view.state.doc.toString() !== text) {
      const anchor = Math.min(
        text.length,
        view.state.doc.length ? view.state.selection.main.head : text.length,
      );
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        selection: { anchor },
        userEvent: "outside",
      });
    }
  });

  $effect(() => {
    if (!focused) return;
    field?.focus();
    // A dialog that is opening takes the focus for itself.
    queueMicrotask(() => field?.focus());
    field?.setSelectionRange(field.value.length, field.value.length);
    view?.focus();
    view?.dispatch({ selection: { anchor: view.state.doc.length }, scrollIntoView: true });
  });
</script>

{#if code}
  <div class="field code selectable" {@attach mountCode}></div>
{:else if long}
  <!-- What is typed before the editor has come goes on the end. -->
  <textarea class="field" aria-label={label} oninput={append} bind:this={field}></textarea>
{:else}
  <!-- The copy behind the field gives it the height of its text. -->
  <div class={["grows", { compact }]} data-copy="{value} ">
    <textarea
      class="field"
      rows="1"
      aria-label={label}
      {value}
      oninput={(event) => oninput(event.currentTarget.value)}
      bind:this={field}></textarea>
  </div>
{/if}

<style>
  .code {
    padding: 0;
  }

  .code:focus-within {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }

  .grows {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    font-size: var(--size-reading);
    line-height: 22px;
  }

  textarea,
  .grows::after {
    grid-area: 1 / 1;
    min-height: 84px;
    padding: var(--space-2) var(--space-3);
    overflow: hidden;
  }

  .grows::after {
    border: 1px solid;
    content: attr(data-copy);
    overflow-wrap: anywhere;
    visibility: hidden;
    white-space: pre-wrap;
  }

  .compact {
    font-size: inherit;
    line-height: 20px;
  }

  .compact textarea,
  .compact::after {
    box-sizing: border-box;
    min-height: var(--control);
    max-height: 168px;
    padding: 3px var(--space-2);
    overflow-y: auto;
  }
</style>
