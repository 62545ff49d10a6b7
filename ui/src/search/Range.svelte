<!-- @component Asks for a first and a last day. Either may be left open. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Line from "@/items/forms/Line.svelte";
  import { isDay } from "@/words/time";
  import { t } from "@/words/words.svelte";
  import type { Search } from "./search";

  type Days = Pick<Search, "since" | "until">;

  let { close, ...before }: Days & Closes<Days> = $props();

  const form = $props.id();
  let { since = "", until = "" } = $state(untrack(() => ({ ...before })));

  const ready = $derived(
    [since, until].every((day) => !day || isDay(day)) && !(since && until && since > until),
  );

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    close({ since: since || undefined, until: until || undefined });
  }
</script>

<Dialog title={t("search-range-title")} {close}>
  <form id={form} class="pair" {onsubmit}>
    <Line name="since" hinted focused bind:value={since} />
    <Line name="until" hinted bind:value={until} />
  </form>
  <p class="faint">{t("search-range-text")}</p>
  {#snippet buttons()}
    <Button label={t("ui-cancel")} onclick={() => close()} />
    <Button label={t("ui-show")} keys="enter" look="primary" type="submit" {form} disabled={!ready} />
  {/snippet}
</Dialog>
