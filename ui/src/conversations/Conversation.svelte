<!-- @component A conversation, opened at one turn. Its text is an agent's or a stranger's, so it is shown as text. -->
<script lang="ts">
  import BookmarkPlus from "@lucide/svelte/icons/bookmark-plus";
  import Copy from "@lucide/svelte/icons/copy";
  import { untrack } from "svelte";
  import { copyText } from "@/actions/copy";
  import type { MessageAddress } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import { type Closes, show } from "@/components/dialogs";
  import Refused from "@/components/Refused.svelte";
  import { selectedText } from "@/items/commands";
  import Add from "@/items/forms/Add.svelte";
  import Marks from "@/search/Marks.svelte";
  import { date, moment } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import { marked } from "./words";

  /** `sought` are the words that a search found it by. */
  let { turn, sought, close }: { turn: MessageAddress; sought: string[] } & Closes = $props();

  /** The message that the shown ones are around. */
  let middle = $state(untrack(() => turn.message));

  const conversation = live("conversation", () => ({ ...turn, message: middle }));
  const view = $derived(conversation.refusal ? undefined : conversation.last);
  const first = $derived(view?.messages[0]?.number ?? 0);
  const last = $derived(view?.messages.at(-1)?.number ?? 0);

  /** Of the part of the message that is selected, or else of all of it. */
  async function remember(whole: string) {
    const selected = selectedText();
    const text = selected && whole.includes(selected) ? selected : whole;
    const places = await call("places", null);
    const scope = view?.project_id ?? undefined;
    await show(Add, { places, scope, text });
  }

  /** A message may be several screens long, so it is opened at its first match, or else at its head. */
  function scrollHere(message: HTMLElement) {
    void first;
    const place = message.querySelector("mark") ?? message.querySelector("header");
    place?.scrollIntoView({ block: "center" });
  }
</script>

<Dialog title={view?.title || t("conversations-untitled")} wide {close}>
  <Refused refusal={conversation.refusal} />
  {#if view}
    <p class="faint small selectable">
      {dotted(
        view.agent,
        view.project,
        view.expiry && t("origin-expires", { agent: view.expiry.agent, day: date(view.expiry.day) }),
      )}
    </p>
    {#if first > 0}<Button label={t("conversations-earlier")} onclick={() => (middle = first)} />{/if}
    {#each view.messages as { number, speaker, time, text } (number)}
      <article
        class={speaker}
        aria-current={number === turn.message || undefined}
        {@attach number === middle && scrollHere}
      >
        <header class="inline small">
          <strong>{t("conversations-speaker", { speaker, agent: view.agent })}</strong>
          <span class="faint grow">{moment(time)}</span>
          {#if text}
            <Button
              label={t("conversations-remember")}
              icon={BookmarkPlus}
              look="quiet"
              data-command="remember"
              onmousedown={(event) => event.preventDefault()}
              onclick={() => remember(text)}
            />
          {/if}
        </header>
        <p class={["reading selectable", { faint: text === null }]}>
          <Marks parts={marked(text ?? t("conversations-forgotten"), sought)} />
        </p>
      </article>
    {/each}
    {#if last + 1 < view.total}<Button
        label={t("conversations-later")}
        onclick={() => (middle = last)}
      />{/if}
  {/if}
  {#snippet buttons()}
    {#if view?.resume}
      {const { resume } = $derived(view)}
      <code class="grow cut selectable small" title={resume}>{resume}</code>
      <Button label={t("conversations-copy-resume")} icon={Copy} onclick={() => resume && copyText(resume)} />
    {/if}
    <Button label={t("ui-close")} onclick={() => close()} />
  {/snippet}
</Dialog>

<style>
  article {
    padding: var(--space-1) var(--space-3) var(--space-3);
    border: 1px solid transparent;
    border-radius: var(--radius);
  }

  .person {
    background: var(--surface-sunk);
  }

  [aria-current] {
    border-color: var(--accent);
  }

  article:not(:hover, :focus-within, [aria-current]) header :global(button) {
    opacity: 0;
  }

  article p {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  code {
    flex-basis: 0;
  }
</style>
