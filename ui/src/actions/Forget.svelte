<!-- @component Asks before forgetting. The preview holds still, so that what is confirmed is what was read. -->
<script lang="ts">
  import { SvelteMap } from "svelte/reactivity";
  import type { CredentialOf, ForgetRequest, Forgotten, Id, Refusal, Target } from "@/api/bindings";
  import { call, refusalOf } from "@/api/desktop";
  import { drafts } from "@/api/drafts.svelte";
  import { dropAnswers } from "@/api/live.svelte";
  import { inTurn } from "@/api/work.svelte";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import Refused from "@/components/Refused.svelte";
  import Segments from "@/components/Segments.svelte";
  import { shortPath } from "@/shell/app.svelte";
  import { toast } from "@/shell/toasts.svelte";
  import { t } from "@/words/words.svelte";
  import ForgetPreview from "./ForgetPreview.svelte";

  /** Each preview reads every store, so it waits for a pause in the typing. */
  const TYPING_MS = 300;

  interface Props extends Closes {
    items?: Target[];
    /** The change in which the items were shown. */
    operation?: number;
    credential?: CredentialOf;
    /** What the person had selected. Without items or a credential, it starts the text to forget. */
    selection?: string;
  }

  let { items = [], operation, credential, selection = "", close }: Props = $props();

  let text = $derived(selection);
  let onlyText = $derived(!credential && (items.length === 0 || selection !== ""));
  const ticks = new SvelteMap<Id, boolean>();
  let answer = $state.raw<{ to: ForgetRequest; preview: Forgotten }>();
  let refusal = $state.raw<Refusal>();
  let attempts = $state(0);
  let working = $state(false);

  const ticked = (on: boolean) => [...ticks].filter(([, is]) => is === on).map(([id]) => id);
  const request = $derived.by((): ForgetRequest | undefined => {
    void attempts;
    const choices = { also: ticked(true), keep: ticked(false) };
    if (!onlyText) return { items, operation, credential, ...choices };
    return text.trim() ? { items: [], text, ...choices } : undefined;
  });
  const isCurrent = $derived(answer !== undefined && answer.to === request);

  async function preview(to: ForgetRequest) {
    try {
      // Drafts are searched too, so the core must have them all.
      await drafts.flush();
      const preview = await call("forget_preview", to);
      if (to === request) answer = { to, preview };
    } catch (error) {
      if (to === request) refusal = refusalOf(error);
    }
  }

  $effect(() => {
    const wanted = request;
    refusal = undefined;
    if (!wanted) return;
    const timer = setTimeout(() => preview(wanted), onlyText ? TYPING_MS : 0);
    return () => clearTimeout(timer);
  });

  async function erase(confirmed: ForgetRequest): Promise<Forgotten> {
    await drafts.flush();
    try {
      return await call("forget", confirmed);
    } finally {
      // The page must drop its own copies of the words.
      dropAnswers();
      await drafts.load();
    }
  }

  async function forget() {
    if (!answer) return;
    const confirmed = { ...answer.to, shown: answer.preview.shown };
    working = true;
    try {
      const { left } = await inTurn(() => erase(confirmed));
      const note = left.map(({ path }) => shortPath(path)).join(", ");
      toast(
        note ? { tone: "bad", text: t("forget-done-but"), note } : { tone: "done", text: t("forget-done") },
      );
      close();
    } catch (error) {
      const cause = refusalOf(error);
      if (cause.code === "changed") attempts += 1;
      else refusal = cause;
      working = false;
    }
  }
</script>

<Dialog title={t("forget-title")} wide {close}>
  <p>{t("forget-intro")}</p>
  {#if items.length > 0 && selection}
    <div>
      <Segments
        label={t("forget-what")}
        options={[
          { value: "text", label: t("forget-what-selection") },
          { value: "items", label: t("forget-what-items", { count: items.length }) },
        ]}
        value={onlyText ? "text" : "items"}
        onchange={(to) => {
          onlyText = to === "text";
          ticks.clear();
        }}
      />
    </div>
  {/if}
  {#if onlyText}
    <textarea
      class="field"
      rows="2"
      aria-label={t("forget-field")}
      placeholder={t("forget-field")}
      spellcheck="false"
      bind:value={text}
      {@attach (field) => queueMicrotask(() => field.focus())}></textarea>
  {/if}
  {#if attempts > 0}<Notice tone="warn" text={t("forget-changed")} />{/if}
  <Refused {refusal} />
  {#if answer && request}
    <ForgetPreview preview={answer.preview} busy={!isCurrent} ontick={(id, on) => ticks.set(id, on)} />
  {:else if request && !refusal}
    <p class="faint" role="status">{t("forget-looking")}</p>
  {/if}
  {#snippet buttons()}
    <Button label={t("ui-cancel")} onclick={() => close()} />
    <Button label={t("forget-confirm")} look="danger" disabled={!isCurrent || working} onclick={forget} />
  {/snippet}
</Dialog>

<style>
  textarea {
    height: auto;
    padding-block: var(--space-2);
    resize: none;
  }
</style>
