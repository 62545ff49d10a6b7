<!-- @component Shows what a change that reaches beyond one entity would do, before it is made. -->
<script lang="ts">
  import { onMount } from "svelte";
  import type { GraphAction } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Changes from "@/items/Changes.svelte";
  import { t } from "@/words/words.svelte";

  interface Props extends Closes<true> {
    title: string;
    text?: string;
    verb: string;
    action: GraphAction;
  }

  let { title, text, verb, action, close }: Props = $props();

  const id = $props.id();
  // A credential is asked about when the change is made.
  const preview = live("graph_preview", () => ({ ...action, allow_credential: true }));

  onMount(() => document.getElementById(id)?.focus());
</script>

<Dialog {title} {close} wide>
  {#if text}<p>{text}</p>{/if}
  {#if preview.refusal}
    <Refused refusal={preview.refusal} />
  {:else if preview.value}
    {const [relations, count] = $derived(preview.value.cascade)}
    {#if count}
      <Section title={t("graph-cascade", { count })}>
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (what scrolls must be within reach of the keyboard) -->
        <ul class="card" tabindex="0">
          {#each relations as { from, relationType, to }, index (index)}
            <li class="cut">{from} <span class="faint">→ {relationType} →</span> {to}</li>
          {/each}
          {#if count > relations.length}<li class="faint">
              {t("ui-and-more", { count: count - relations.length })}
            </li>{/if}
        </ul>
      </Section>
    {/if}
    <Changes changes={preview.value} />
  {:else}
    <p class="faint" role="status">{t("ui-working")}</p>
  {/if}
  {#snippet buttons()}
    <Button label={t("ui-cancel")} onclick={() => close()} />
    <Button
      {id}
      label={verb}
      look="primary"
      data-command="confirm"
      disabled={!!preview.refusal}
      onclick={() => close(true)}
    />
  {/snippet}
</Dialog>

<style>
  ul {
    max-height: 200px;
    overflow-y: auto;
  }

  li {
    padding: var(--space-1) var(--space-3);
  }
</style>
