<!-- @component The other parts of an item that still have the old wording. Answers with what each is to say. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { ItemPart, Repeat } from "@/api/bindings";
  import { isComposing, strokeOf } from "@/commands/keys";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Frame from "@/components/Frame.svelte";
  import Tick from "@/components/Tick.svelte";
  import { t } from "@/words/words.svelte";
  import TextField from "./TextField.svelte";

  let { repeats, close }: { repeats: Repeat[] } & Closes<Partial<Record<ItemPart, string>>> = $props();

  const offers = $state(
    untrack(() => repeats).map(({ part, saved, proposed, sure }) => ({
      part,
      saved,
      text: proposed,
      ticked: sure,
    })),
  );

  function save() {
    close(Object.fromEntries(offers.map(({ part, saved, text, ticked }) => [part, ticked ? text : saved])));
  }

  function onkeydown(event: KeyboardEvent) {
    if (strokeOf(event) !== "mod+enter" || isComposing(event) || event.repeat) return;
    event.preventDefault();
    save();
  }
</script>

<svelte:window {onkeydown} />

<Dialog title={t("editing-repeats-title")} wide {close}>
  <p>{t("editing-repeats-text")}</p>
  {#each offers as offer (offer.part)}
    {const label = $derived(t("editing-part", { part: offer.part, kind: "" }))}
    <Frame>
      {#snippet caption()}
        <button
          class="inline grow"
          type="button"
          role="checkbox"
          aria-checked={offer.ticked}
          data-part={offer.part}
          onclick={() => (offer.ticked = !offer.ticked)}
        >
          <Tick on={offer.ticked} /><span class="cut">{label}</span>
        </button>
      {/snippet}
      <div class="offer">
        {#if offer.text === offer.saved}
          <p class="small faint">{t("editing-repeat-unsure")}</p>
        {:else}
          <p class="faint cut" title={offer.saved}>{t("editing-repeat-was", { text: offer.saved })}</p>
        {/if}
        <TextField
          {label}
          compact
          value={offer.text}
          oninput={(text) => Object.assign(offer, { text, ticked: true })}
        />
      </div>
    </Frame>
  {/each}
  {#snippet buttons()}
    <Button label={t("editing-back")} look="quiet" onclick={() => close()} />
    <Button label={t("ui-save")} keys="mod+enter" look="primary" data-command="save-repeats" onclick={save} />
  {/snippet}
</Dialog>

<style>
  .offer {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    padding: var(--space-2) var(--space-3);
  }
</style>
