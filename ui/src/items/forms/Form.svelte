<!-- @component A dialog that ends in one change. Ctrl/Cmd+Enter confirms it, and a refusal shows above its buttons. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { isComposing, strokeOf } from "@/commands/keys";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import { explain, t } from "@/words/words.svelte";
  import type { Sending } from "./form.svelte";

  interface Props extends Closes {
    title: string;
    /** The label of the button that confirms. */
    verb: string;
    sending: Sending;
    ready?: boolean;
    wide?: boolean;
    /** `overrule` is true once the person has waived the credential check. */
    submit: (overrule?: true) => unknown;
    /** What the Cancel button does, if more than closing. */
    cancel?: () => void;
    children: Snippet;
  }

  let { title, verb, sending, ready = true, wide, submit, cancel, close, children }: Props = $props();

  function onkeydown(event: KeyboardEvent) {
    const inLine = event.target instanceof Element && event.target.matches("input:not([role]), dialog .body");
    const stroke = strokeOf(event);
    if (
      sending.busy ||
      isComposing(event) ||
      event.defaultPrevented ||
      !(stroke === "mod+enter" || (stroke === "enter" && inLine))
    )
      return;
    event.preventDefault();
    if (ready) submit();
  }
</script>

<svelte:window {onkeydown} />

<Dialog {title} {wide} {close}>
  {@render children()}
  {#if sending.refusal}
    <div {@attach (notice) => notice.scrollIntoView({ block: "nearest" })}>
      <Notice tone="bad" text={explain(sending.refusal)}>
        {#if sending.refusal.code === "credential"}
          <Button label={t("toast-save-anyway")} onclick={() => submit(true)} />
        {/if}
      </Notice>
    </div>
  {/if}
  {#snippet buttons()}
    <Button label={t("ui-cancel")} data-command="cancel" onclick={() => (cancel ?? close)()} />
    <Button
      label={verb}
      keys="mod+enter"
      look="primary"
      data-command="confirm"
      disabled={!ready || sending.busy}
      onclick={() => submit()}
    />
  {/snippet}
</Dialog>
