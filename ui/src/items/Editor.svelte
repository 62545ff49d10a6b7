<!-- @component A field for an item's text. What is typed is a draft until it is saved or discarded. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Id } from "@/api/bindings";
  import { drafts } from "@/api/drafts.svelte";
  import { offer } from "@/commands/commands.svelte";
  import { isComposing } from "@/commands/keys";
  import Button from "@/components/Button.svelte";
  import Notice from "@/components/Notice.svelte";
  import Sides from "@/components/Sides.svelte";
  import { returnFocus } from "@/lists/focus";
  import { t } from "@/words/words.svelte";
  import TextField from "./TextField.svelte";

  interface Props {
    draft: string;
    /** The saved text. The field takes keys at once, though this may still be on its way. */
    text: string | undefined;
    /** The person has asked to edit, as opposed to coming upon an earlier draft. */
    wanted: boolean;
    save?: { label: string; run: () => unknown };
    onclose: () => void;
    /** Makes it a Markdown editor, whose wikilinks lead into this store. */
    store?: Id;
  }

  let { draft, text, wanted, save, onclose, store }: Props = $props();

  let early = $state("");

  const base = $derived(drafts.base(draft) ?? text);
  const value = $derived(drafts.text(draft) ?? text ?? early);

  function type(typed: string) {
    if (base === undefined) early = typed;
    else drafts.set(draft, typed, base);
  }

  function discard() {
    drafts.discard(draft);
    onclose();
  }

  $effect(() => {
    if (base === undefined || !early) return;
    untrack(() => type(value + early));
    early = "";
  });

  $effect(() => () => queueMicrotask(returnFocus));

  offer(() => (save && base !== undefined ? [{ id: "save", keys: ["mod+enter"], ...save }] : []));
</script>

<div class="editor">
  <!-- svelte-ignore a11y_no_static_element_interactions (it listens on behalf of the field) -->
  <div
    onkeydown={(event) =>
      event.key === "Escape" && !event.defaultPrevented && !isComposing(event) && onclose()}
  >
    <TextField label={t("ui-text")} {value} oninput={type} {store} focused={wanted} />
  </div>
  <div class="inline">
    {#if save}<Button label={save.label} keys="mod+enter" data-command="save" onclick={save.run} />{/if}
    <Button
      label={t(drafts.text(draft) === undefined ? "ui-cancel" : "ui-discard")}
      look="quiet"
      onclick={discard}
    />
  </div>
  {#if text !== undefined && base !== text}
    <Notice tone="warn" text={t("ui-changed-meanwhile")} />
    <Sides sides={[{ title: t("ui-on-disk"), text }]} />
  {/if}
</div>

<style>
  .editor {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
  }
</style>
