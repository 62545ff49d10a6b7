<!-- @component The one box that searches every store and runs commands. A result is acted on where it stands. -->
<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import SearchIcon from "@lucide/svelte/icons/search";
  import type { Hit } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import type { Command } from "@/commands/commands.svelte";
  import { isComposing, strokeOf } from "@/commands/keys";
  import { optionOf, pickCommand } from "@/commands/menu";
  import Button from "@/components/Button.svelte";
  import { type Closes, modal } from "@/components/dialogs";
  import Keys from "@/components/Keys.svelte";
  import { narrow } from "@/components/pick";
  import Refused from "@/components/Refused.svelte";
  import { allowed, itemCommands } from "@/items/commands";
  import { ICONS } from "@/items/kinds";
  import { go } from "@/shell/router.svelte";
  import { t } from "@/words/words.svelte";
  import Filters from "./Filters.svelte";
  import HitLines from "./HitLines.svelte";
  import { isAsked, routeTo, type Search } from "./search";

  /** Few enough to paint between two keys. The Library lists the rest. */
  const HITS = 20;
  const COMMANDS = 4;

  let { commands, close }: { commands: Command[] } & Closes<Command["run"]> = $props();

  const id = $props.id();
  let field: HTMLInputElement;
  let search = $state.raw<Search>({ text: "" });
  let wanted = $state(0);

  const asked = $derived(isAsked(search));
  const results = live("search", () => (asked ? { ...search, limit: HITS } : undefined));
  const found = $derived(asked ? results.last : undefined);
  const hits = $derived(found?.page.rows ?? []);
  const options = $derived.by(() => {
    const all = commands.map((command) => optionOf(command, t(`palette-group-${command.group ?? "here"}`)));
    if (!asked) return all;
    return isAsked({ ...search, text: "" }) ? [] : narrow(all, search.text).slice(0, COMMANDS);
  });
  const count = $derived(options.length + hits.length);
  const active = $derived(Math.min(wanted, count - 1));
  const hit = $derived(hits[active - options.length]);
  const actions = $derived(hit ? actionsOn(hit) : []);

  $effect(() => {
    void [hits, options];
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  });

  function ask(next: Search) {
    [search, wanted] = [next, 0];
    field.focus();
  }

  function open(item?: Hit, edit?: boolean) {
    const route = routeTo({ search, edit }, item?.id);
    close(() => go(route));
  }

  function actionsOn(row: Hit): Command[] {
    const { main, more } = itemCommands([row]);
    const run = () => open(row, true);
    const edit = allowed([row], "edit", () => ({
      id: "edit",
      label: t("ui-edit"),
      icon: Pencil,
      keys: ["mod+e"],
      run,
    }));
    return [...edit, ...[...main, ...more].map((command) => ({ ...command, keys: undefined }))];
  }

  async function run(command: Pick<Command, "run">, anchor?: HTMLElement) {
    await command.run(anchor);
    field?.focus();
  }

  /** A quick Enter can come before the results of what was typed, and must not open an earlier one. */
  async function choose(edit: boolean) {
    const option = options[active];
    if (option) return edit || close(option.value);
    const row = results.value ? hit : (await call("search", { ...search, limit: 1 })).page.rows[0];
    if (row) open(row, edit && row.can.includes("edit"));
  }

  const menu = { run: (anchor?: HTMLElement) => hit && pickCommand(hit.title, actions, anchor) };

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    const stroke = strokeOf(event);
    const step = { arrowdown: 1, arrowup: -1 }[stroke];
    if (step && count) wanted = (active + step + count) % count;
    else if (stroke === "enter" || stroke === "mod+e") void choose(stroke === "mod+e");
    else if (stroke === "mod+enter" && asked) open();
    else if (stroke === "mod+k") void run(menu, document.getElementById(`${id}-actions`) ?? undefined);
    else if (stroke === "escape") close();
    else return;
    event.preventDefault();
  }
</script>

<dialog aria-label={t("nav-search")} onclose={() => close()} {@attach modal}>
  <div class="frame">
    <label class="inline box">
      <SearchIcon />
      <input
        class="grow"
        role="combobox"
        aria-label={t("search-placeholder")}
        aria-expanded="true"
        aria-controls={id}
        aria-activedescendant={count ? `${id}-${active}` : undefined}
        placeholder={t("search-placeholder")}
        spellcheck="false"
        oninput={(event) => ask({ ...search, text: event.currentTarget.value })}
        {onkeydown}
        bind:this={field}
      />
    </label>
    <div class="narrowing"><Filters {search} onchange={ask} /></div>
    <Refused refusal={results.refusal} />

    <!-- svelte-ignore a11y_click_events_have_key_events (the field above takes the keys) -->
    <div {id} class="options" role="listbox" aria-label={t("nav-search")} aria-busy={asked && !results.value}>
      {#each options as option, index (index)}
        {#if option.group && option.group !== options[index - 1]?.group}
          <div class="group cut faint" aria-hidden="true">{option.group}</div>
        {/if}
        <div
          id="{id}-{index}"
          class="option inline"
          role="option"
          tabindex="-1"
          aria-selected={index === active}
          onmousemove={() => (wanted = index)}
          onclick={() => close(option.value)}
        >
          {#if option.icon}<option.icon />{:else}<span class="no-icon"></span>{/if}
          <span class="cut grow">{option.label}</span>
          {#if option.keys}<Keys keys={option.keys} />{/if}
        </div>
      {/each}
      {#if hits.length}
        <div class="group cut faint" aria-hidden="true">
          {found?.instead ? t("search-instead", { words: found.instead }) : t("palette-group-items")}
        </div>
      {/if}
      {#each hits as row, nth (nth)}
        {const index = $derived(options.length + nth)}
        {const Icon = $derived(ICONS[row.kind])}
        <div
          id="{id}-{index}"
          class="option inline"
          role="option"
          tabindex="-1"
          data-hit
          aria-selected={index === active}
          onmousemove={(event) => (event.movementX || event.movementY) && (wanted = index)}
          onclick={() => open(row)}
        >
          <Icon />
          <HitLines hit={row} />
        </div>
      {/each}
    </div>
    {#if count === 0 && found}<p class="faint" role="status">{t("search-nothing")}</p>{/if}

    {#if found && hits.length}
      <footer class="inline">
        <Button
          label={t("search-all", { count: found.page.total })}
          keys="mod+enter"
          look="quiet"
          onclick={() => open()}
        />
        <span class="grow"></span>
        {#each actions.filter( ({ id }) => ["edit", "move", "archive", "restore"].includes(id) ) as action (action.id)}
          <Button
            label={action.label}
            keys={action.keys?.[0]}
            look="quiet"
            data-command={action.id}
            onclick={(event) => run(action, event.currentTarget)}
          />
        {/each}
        {#if hit}
          <Button
            id="{id}-actions"
            label={t("ui-actions")}
            keys="mod+k"
            onclick={(event) => run(menu, event.currentTarget)}
          />
        {/if}
      </footer>
    {/if}
  </div>
</dialog>

<style>
  dialog {
    inset: 9vh 0 auto;
    width: min(720px, 100vw - 64px);
    max-height: none;
    margin-inline: auto;
    padding: 0;
    border: 0;
    border-radius: var(--radius-large);
    background: var(--surface-raised);
    box-shadow: var(--shadow);
    color: inherit;
  }

  dialog::backdrop {
    background: var(--backdrop);
  }

  .frame {
    display: flex;
    flex-direction: column;
    max-height: min(580px, 76vh);
  }

  .box {
    padding: 14px var(--space-4) var(--space-2);
    font-size: var(--size-reading);
  }

  input {
    outline: none;
  }

  .narrowing {
    padding: 0 var(--space-2) 6px;
    border-bottom: 1px solid var(--line-strong);
  }

  .options {
    padding: var(--space-1);
    overflow-y: auto;
    scroll-padding-block: var(--space-8) var(--space-1);
  }

  .group {
    padding: var(--space-2) var(--space-3) 2px;
    font-size: var(--size-tiny);
    font-weight: var(--medium);
  }

  .option {
    gap: 10px;
    min-height: 32px;
    padding: 0 var(--space-3);
    border-radius: var(--radius);
  }

  .no-icon {
    flex: 0 0 16px;
  }

  :is(.option, .box) > :global(.lucide) {
    color: var(--text-faint);
  }

  .option[aria-selected="true"] {
    background: var(--accent-wash);
    box-shadow: inset 2px 0 var(--accent);
  }

  p {
    padding: var(--space-2) var(--space-4) var(--space-4);
  }

  footer {
    flex: none;
    gap: 2px;
    padding: var(--space-2);
    border-top: 1px solid var(--line-strong);
  }
</style>
