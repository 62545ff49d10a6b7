<!-- @component The file as it is, with each reader's cut-off drawn in and the lines that the ticked steps take or shorten. -->
<script lang="ts">
  import Scissors from "@lucide/svelte/icons/scissors";
  import { VList, type VListHandle } from "virtua/svelte";
  import type { Budget, Candidate } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import Notice from "@/components/Notice.svelte";
  import Path from "@/components/Path.svelte";
  import { t } from "@/words/words.svelte";

  /** Entries named above the file. All of them are in it, below the cut. */
  const NAMED = 6;

  let { budget, ticked, looking }: { budget: Budget; ticked: Candidate[]; looking?: Candidate } = $props();

  let list = $state<VListHandle>();

  const fates = $derived(
    new Map(ticked.flatMap(({ lines, step }) => lines.map((line) => [line, step.step] as const))),
  );

  function isUnloaded(number: number): boolean {
    return budget.cut_offs.some(({ line, resumes }) => number >= line && number < (resumes ?? Infinity));
  }

  function reveal(line: number | undefined, align: "nearest" | "center") {
    const index = budget.lines.findIndex(({ number }) => number === line);
    if (index >= 0) list?.scrollToIndex(index, { align });
  }

  function named(titles: string[]): string {
    const more = titles.length > NAMED ? [t("ui-and-more", { count: titles.length - NAMED })] : [];
    return [...titles.slice(0, NAMED), ...more].join(", ");
  }

  let revealed: string | undefined;
  $effect(() => {
    if (looking?.id !== revealed) reveal(looking?.lines[0], "nearest");
    revealed = looking?.id;
  });
</script>

<div class="file" role="region" aria-label={t("budget-file")}>
  <div class="top">
    <Path path={budget.path} />
    {#each budget.cut_offs as { reader, line, resumes, unloaded } (reader)}
      <Notice
        tone="bad"
        text={t(resumes === null ? "budget-unloaded" : "agents-middle-unloaded", {
          reader,
          line,
          count: unloaded.length,
          titles: named(unloaded),
        })}
      >
        <Button label={t("ui-show")} data-show-cut onclick={() => reveal(line, "center")} />
      </Notice>
    {/each}
  </div>
  <div class="grow lines">
    <VList
      bind:this={list}
      data={budget.lines}
      getKey={({ number }) => number}
      tabindex={0}
      aria-label={t("budget-file")}
    >
      {#snippet children({ number, text })}
        {const fate = $derived(fates.get(number))}
        {#each budget.cut_offs.filter(({ line }) => line === number) as { reader } (reader)}
          <p class="stop inline small" data-cut><Scissors />{t("budget-cut", { reader })}</p>
        {/each}
        {#each budget.cut_offs.filter(({ resumes }) => resumes === number) as { reader } (reader)}
          <p class="stop resume inline small" data-resume><Scissors />{t("agents-resumes", { reader })}</p>
        {/each}
        <div
          class={[
            "line source",
            fate,
            { unloaded: isUnloaded(number), looking: looking?.lines.includes(number) },
          ]}
        >
          <span class="number faint figures">{number}</span>
          <span class="sign">{fate === "shorten" ? "~" : ""}</span>
          <span class="selectable words">{text}</span>
        </div>
      {/snippet}
    </VList>
  </div>
</div>

<style>
  .file {
    display: flex;
    flex-direction: column;
    min-width: 0;
  }

  .top {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-4);
  }

  .lines {
    min-height: 0;
  }

  .line {
    display: flex;
    min-height: 20px;
    padding-right: var(--space-3);
  }

  .number {
    flex: none;
    width: 44px;
    text-align: end;
  }

  .sign {
    flex: none;
    width: var(--space-5);
    text-align: center;
  }

  .unloaded {
    background: var(--bad-wash);
  }

  .archive,
  .merge,
  .extract,
  .overflow {
    color: var(--text-faint);
  }

  :is(.archive, .merge, .extract, .overflow) .words {
    text-decoration-line: line-through;
  }

  .looking {
    background: var(--accent-wash);
  }

  .stop {
    padding: 2px var(--space-4);
    border-top: 2px dashed var(--bad-fill);
    background: var(--bad-wash);
    color: var(--bad);
    font-weight: var(--medium);
  }

  .resume {
    border-top: none;
    border-bottom: 2px dashed var(--bad-fill);
  }
</style>
