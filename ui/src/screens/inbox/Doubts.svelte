<!-- @component What speaks against an inbox item, and one key that keeps it in place of what it makes needless. -->
<script lang="ts">
  import Replace from "@lucide/svelte/icons/replace";
  import { perform } from "@/actions/act";
  import type { DoubtRow, InboxRow } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import { type Command, offer } from "@/commands/commands.svelte";
  import Badge from "@/components/Badge.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Frame from "@/components/Frame.svelte";
  import { isNamed, targetOf } from "@/items/kinds";
  import { KINDS } from "@/screens/checkup/kinds";
  import Quote from "@/screens/checkup/Quote.svelte";
  import { day } from "@/words/time";
  import { dotted, say, t } from "@/words/words.svelte";
  import type { Reviewing } from "./review.svelte";

  let { row, inbox }: { row: InboxRow; inbox: Reviewing } = $props();

  const check = live("check_arrival", () => (inbox.list.gone ? undefined : row.id));
  const replaces = $derived(check.value?.replaces ?? []);

  /** Conflicts over the same words of this item are one card, which quotes those words once. */
  const doubts = $derived.by(() => {
    const cards: DoubtRow[] = [];
    const ownWords = ({ kind, sides }: DoubtRow) =>
      kind === "conflict" ? sides.find((side) => side.row.id === row.id)?.words : undefined;
    for (const doubt of check.value?.doubts ?? []) {
      const words = ownWords(doubt);
      const card = cards.find((other) => words && ownWords(other) === words);
      if (card) card.sides.push(...doubt.sides.filter((side) => side.row.id !== row.id));
      else cards.push({ ...doubt, sides: [...doubt.sides] });
    }
    return cards;
  });

  const replacing = $derived.by((): Command[] => {
    const { to, branches } = inbox.plan(row);
    // What it replaces was worked out for its words and its place as they were suggested.
    const isAltered = inbox.editing.isOpen(row) || branches || to?.store !== row.to?.store;
    if (!replaces.length || isAltered) return [];
    const replacement = { approval: targetOf(row), outdated: replaces.map(targetOf) };
    const run = () => inbox.list.decide([row], () => perform(() => call("approve_replacing", replacement)));
    const label = t("checkup-keep-replacing", { why: row.why, count: replaces.length });
    return [{ id: "keep-replacing", label, icon: Replace, keys: ["shift+a"], run }];
  });

  offer(() => replacing);
</script>

{#each doubts as { id, kind, message, sides } (id)}
  <Frame>
    {#snippet caption()}
      <Badge {...KINDS[kind]} label={t(`doubt-kind-${kind}`)} />
      <span class="cut grow">
        {kind === "conflict" && sides.length > 2
          ? t("checkup-disagrees-with", { count: sides.length - 1 })
          : say(message)}
      </span>
    {/snippet}
    <div class="sides" data-doubt>
      {#each sides as side, nth (nth)}
        {const other = $derived(side.row)}
        <div>
          {#if kind === "conflict"}
            <p class="cut faint small">
              {other.id === row.id
                ? t("checkup-this-one")
                : dotted(
                    isNamed(other) && other.title,
                    other.store_name,
                    other.place,
                    other.date && day(other.date),
                  )}
            </p>
          {/if}
          <Quote {side} />
        </div>
      {/each}
    </div>
  </Frame>
{/each}
{#each replacing as command (command.id)}
  <div class="replacing">
    <CommandButton {command} />
    <ul class="faint small">
      {#each replaces as { id, title } (id)}<li class="cut">{title}</li>{/each}
    </ul>
  </div>
{/each}

<style>
  .sides,
  .replacing {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }

  .sides {
    padding: var(--space-2) var(--space-3);
  }

  .replacing > :global(button) {
    justify-self: start;
  }
</style>
