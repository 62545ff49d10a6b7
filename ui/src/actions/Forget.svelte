<script lang="ts">
  import type { CredentialOf, Forgotten, Target } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { drafts } from "@/api/drafts.svelte";
  import { dropAnswers, live } from "@/api/live.svelte";
  import { inTurn } from "@/api/work.svelte";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import Path from "@/components/Path.svelte";
  import Section from "@/components/Section.svelte";
  import { shortPath } from "@/shell/app.svelte";
  import { complain, toast } from "@/shell/toasts.svelte";
  import { explain, t } from "@/words/words.svelte";

  const LISTED = 50;

  /** Whole items, or else one credential in an item. */
  let { items = [], credential, close }: { items?: Target[]; credential?: CredentialOf } & Closes = $props();

  let started = $state(false);
  const ofItems = live("forget_preview", () => (started || credential ? undefined : items));
  const ofCredential = live("forget_credential_preview", () => (started ? undefined : credential));
  const preview = $derived(credential ? ofCredential : ofItems);

  async function erase(): Promise<Forgotten> {
    // Drafts are scrubbed too, so the core must have them all, and the page must then drop its copies.
    await drafts.flush();
    const forgotten = await (credential ? call("forget_credential", credential) : call("forget", items));
    dropAnswers();
    await drafts.load();
    return forgotten;
  }

  async function forget() {
    started = true;
    try {
      const { unreachable } = await inTurn(erase);
      toast({ tone: "done", text: t("forget-done") });
      const note = unreachable.map(shortPath).join(", ");
      if (note) toast({ tone: "bad", text: t("forget-unreachable"), note });
    } catch (error) {
      complain(error);
    }
    close();
  }
</script>

<Dialog title={t("forget-title")} {close}>
  <p>{t("forget-text")}</p>
  {#if preview.refusal}
    <Notice tone="bad" text={explain(preview.refusal)} />
  {:else if preview.last}
    {const { items: holders, versions, unreachable } = $derived(preview.last)}
    <Section title={t("forget-holders", { count: holders.length, versions })}>
      {#if holders.length}
        <ul class="card">
          {#each holders.slice(0, LISTED) as item (item.id)}
            <li>
              <p class="cut">{item.title}</p>
              <Path path={item.path} />
            </li>
          {/each}
          {#if holders.length > LISTED}
            <li class="faint">{t("ui-and-more", { count: holders.length - LISTED })}</li>
          {/if}
        </ul>
      {/if}
    </Section>
    {#if unreachable.length}
      <Section title={t("forget-unreachable")}>
        <ul>
          {#each unreachable as path (path)}<li class="bare"><Path {path} /></li>{/each}
        </ul>
      </Section>
    {/if}
  {:else}
    <p class="faint" role="status">{t("forget-looking")}</p>
  {/if}
  {#snippet buttons()}
    <Button label={t("ui-cancel")} onclick={() => close()} />
    <Button label={t("forget-confirm")} look="danger" disabled={!preview.value} onclick={forget} />
  {/snippet}
</Dialog>

<style>
  li:not(.bare) {
    padding: var(--space-2) var(--space-3);
  }
</style>
