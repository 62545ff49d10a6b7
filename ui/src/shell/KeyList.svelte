<script lang="ts">
  import { offered } from "@/commands/commands.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Keys from "@/components/Keys.svelte";
  import Section from "@/components/Section.svelte";
  import { t } from "@/words/words.svelte";

  /** The keys that mean the same wherever they apply, listed even where nothing offers them. */
  const SHARED = {
    list: {
      next: ["j", "arrowdown"],
      previous: ["k", "arrowup"],
      tick: ["x"],
      extend: ["shift+j", "shift+arrowdown"],
      all: ["mod+a"],
      none: ["escape"],
      read: ["space"],
    },
    items: {
      approve: ["a"],
      reject: ["r"],
      archive: ["v"],
      edit: ["e"],
      move: ["m"],
      open: ["o"],
      save: ["mod+enter"],
    },
  };

  let { close }: Closes = $props();

  const shared = (keys: Record<string, string[]>) =>
    Object.entries(keys).map(([id, keys]) => ({ label: t(`key-${id}`), keys }));
  const ofGroup = (group?: string) =>
    offered().flatMap(({ label, keys, ...command }) =>
      keys && command.group === group && !(group === "go" && command.unlisted) ? { label, keys } : [],
    );
  const common = Object.values({ ...SHARED.items, ...SHARED.list }).flat();

  const groups = [
    { id: "items", rows: shared(SHARED.items) },
    { id: "list", rows: shared(SHARED.list) },
    { id: "general", rows: ofGroup("general") },
    { id: "go", rows: ofGroup("go") },
    { id: "here", rows: ofGroup().filter(({ keys }) => !keys.some((key) => common.includes(key))) },
  ].filter((group) => group.rows.length);
</script>

<Dialog title={t("key-title")} wide {close}>
  <div class="columns">
    {#each groups as { id, rows } (id)}
      <div class="group">
        <Section title={t(`palette-group-${id}`)}>
          <dl>
            {#each rows as { label, keys }, index (index)}
              <div class="inline">
                <dt class="grow cut">{label}</dt>
                <dd class="inline">
                  {#each keys.slice(0, 2) as key, nth (key)}{#if nth > 0}<span class="faint small">
                        {t("key-or")}
                      </span>{/if}<Keys keys={key} />{/each}
                </dd>
              </div>
            {/each}
          </dl>
        </Section>
      </div>
    {/each}
  </div>
</Dialog>

<style>
  .columns {
    columns: 260px 2;
    column-gap: 48px;
  }

  .group {
    padding-top: var(--space-3);
    break-inside: avoid;
  }

  dl > div {
    height: 24px;
  }
</style>
