<!-- @component Shows what a change would do, and answers true if the person goes ahead. -->
<script lang="ts">
  import type { Forecast } from "@/api/bindings";
  import { strokeOf } from "@/commands/keys";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import { t } from "@/words/words.svelte";
  import Changes from "./Changes.svelte";

  interface Props extends Closes<boolean> {
    title: string;
    texts: string[];
    confirm: string;
    forecast: Forecast;
  }

  let { title, texts, confirm, forecast, close }: Props = $props();
</script>

<svelte:document onkeydown={(event) => strokeOf(event) === "mod+enter" && close(true)} />

<Dialog {title} wide {close}>
  {#each texts as text (text)}<p>{text}</p>{/each}
  <!-- By file: a note that is moved would otherwise read as one deleted and one added. -->
  <Changes changes={{ ...forecast, items: [], more: 0 }} />
  {#snippet buttons()}
    <Button label={t("ui-cancel")} onclick={() => close()} />
    <Button label={confirm} look="primary" keys="mod+enter" data-confirm onclick={() => close(true)} />
  {/snippet}
</Dialog>
