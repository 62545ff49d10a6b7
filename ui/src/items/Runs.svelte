<!-- @component Source text, with what was added and removed marked and invisible characters spelt out. -->
<script lang="ts">
  import type { Run } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import Long from "@/components/Long.svelte";
  import { t } from "@/words/words.svelte";
  import Unchanged from "./Unchanged.svelte";

  const TAGS = { same: "span", added: "ins", removed: "del" };
  /** Runs drawn at a time. */
  const BATCH = 1000;

  interface Props {
    runs: Run[];
    /** All of the text shares one fate, which whatever frames it says. */
    whole?: boolean;
    /** Long stretches that did not change are folded. */
    brief?: boolean;
  }

  let { runs, whole = false, brief = false }: Props = $props();

  let drawn = $state(BATCH);
</script>

{#each runs.slice(0, drawn) as { fate, text, invisible }, index (index)}
  <svelte:element
    this={TAGS[whole ? "same" : fate]}
    class={{ invisible }}
    title={invisible ? t("ui-hidden-character") : undefined}
  >
    {#if brief && fate === "same"}<Unchanged {text} />{:else}<Long {text} />{/if}
  </svelte:element>
{/each}{#if runs.length > drawn}<Button
    label={t("ui-show-more", { count: runs.length - drawn })}
    onclick={() => (drawn += BATCH)}
  />{/if}

<style>
  ins,
  del {
    border-radius: 2px;
    text-decoration-thickness: 1px;
    text-underline-offset: 3px;
  }

  ins {
    background: var(--good-mark);
    text-decoration-color: var(--good);
  }

  del {
    background: var(--bad-mark);
    text-decoration-color: var(--bad);
  }

  del + ins {
    margin-left: 2px;
  }

  .invisible {
    margin-inline: 1px;
    padding: 0 2px;
    border: 1px solid var(--warn-fill);
    border-radius: var(--radius-small);
    background: var(--warn-wash);
    color: var(--warn);
    font: var(--size-tiny) var(--font-mono);
  }
</style>
