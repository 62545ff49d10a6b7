<!-- @component The one box that searches every store and runs commands. A result is acted on where it stands. -->
<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import SearchIcon from "@lucide/svelte/icons/search";
  import { untrack } from "svelte";
  import type { Hit } from "@/api/bindings";
  import { call, callQuietly } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import type { Command } from "@/commands/commands.svelte";
  import { isComposing, strokeOf } from "@/commands/keys";
  import { optionOf, pickCommand } from "@/commands/menu";
  import Button from "@/components/Button.svelte";
  import { type Closes, modal } from "@/components/dialogs";
  import Glyph from "@/components/Glyph.svelte";
  import OptionLine from "@/components/OptionLine.svelte";
  import Options from "@/components/Options.svelte";
  import { narrow } from "@/components/pick";
  import Refused from "@/components/Refused.svelte";
  import { searchConversations } from "@/conversations/commands";
  import { allowed, itemCommands } from "@/items/commands";
  import { ICONS, isNamed } from "@/items/kinds";
  import { go } from "@/shell/router.svelte";
  import { t } from "@/words/words.svelte";
  import Filters from "./Filters.svelte";
  import HitLines from "./HitLines.svelte";
  import { model } from "./model.svelte";
  import ModelLine from "./ModelLine.svelte";
  import { isAsked, routeTo, type Search } from "./search";
  import Typefaces from "./Typefaces.svelte";

  /** The Library lists the rest. */
  const HITS = 20;
  const COMMANDS = 4;
  /** A result with a name has a line more. */
  const HEIGHTS = { named: 68, plain: 48 };

  let { commands, close }: { commands: Command[] } & Closes<Command["run"]> = $props();

  const id = $props.id();
  let field: HTMLInputElement;
  let search = $state.raw<Search>({ text: "" });
  let wanted = $state(0);

  const asked = $derived(isAsked(search));
  const results = live("search", () => (asked ? { ...search, limit: HITS, meaning: false } : undefined));
  // Matches by words never wait for the model. Its answer takes their place when it comes.
  const blended = live("search", () =>
    asked && model.ready ? { ...search, limit: HITS, meaning: true } : undefined,
  );
  const found = $derived(asked ? (blended.value ?? results.last) : undefined);
  const hits = $derived(found?.page.rows ?? []);
  const all = $derived(
    commands.map((command) => optionOf(command, t(`palette-group-${command.group ?? "here"}`))),
  );
  /** The search that `found` answers. The commands follow it too, so that a key moves the rows once and not twice. */
  let answered = untrack(() => search);
  const options = $derived.by(() => {
    if (results.value || results.refusal || !found) answered = search;
    return commandsFor(answered);
  });
  const rows = $derived.by(() => {
    const group = found?.instead ? t("search-instead", { words: found.instead }) : t("palette-group-items");
    return [...options, ...hits.map((hit) => ({ hit, group }))];
  });
  const count = $derived(rows.length);
  const active = $derived(Math.min(wanted, count - 1));
  const hit = $derived(hits[active - options.length]);
  const actions = $derived(hit ? actionsOn(hit) : []);

  // What was read since the window opened is folded before the first key.
  void callQuietly("prepare_search", null);
  model.follow();

  function commandsFor(wanted: Search) {
    if (!isAsked(wanted)) return all;
    return isAsked({ ...wanted, text: "" }) ? [] : narrow(all, wanted.text).slice(0, COMMANDS);
  }

  function ask(next: Search) {
    [search, wanted] = [next, 0];
    if (document.activeElement !== field) field.focus();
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
    const option = commandsFor(search)[Math.max(0, active)];
    if (option) return edit || close(option.value);
    const row = results.value ? hit : (await call("search", { ...search, limit: 1 })).page.rows[0];
    if (row) open(row, edit && row.can.includes("edit"));
  }

  const inConversations = $derived(searchConversations(search.text, search.project));

  const menu = { run: (anchor?: HTMLElement) => hit && pickCommand(hit.title, actions, anchor) };

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    const stroke = strokeOf(event);
    const step = { arrowdown: 1, arrowup: -1 }[stroke];
    if (step && count) wanted = (active + step + count) % count;
    else if (stroke === "enter" || stroke === "mod+e") void choose(stroke === "mod+e");
    else if (stroke === "mod+enter" && asked) open();
    else if (stroke === "shift+enter") close(inConversations.run);
    else if (stroke === "mod+k") void run(menu, document.getElementById(`${id}-actions`) ?? undefined);
    else if (stroke === "escape") close();
    else return;
    event.preventDefault();
  }
</script>

<dialog aria-label={t("nav-search")} onclose={() => close()} {@attach modal}>
  <div class="frame">
    <Typefaces />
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
    <div class="narrowing inline">
      <div class="grow"><Filters {search} onchange={ask} /></div>
      <Button
        label={t("conversations-title")}
        keys="shift+enter"
        look="quiet"
        onclick={() => close(inConversations.run)}
      />
    </div>
    <Refused refusal={results.refusal} />

    {#if count === 0 && found && (blended.value || !model.ready)}<p class="faint" role="status">
        {t("search-nothing")}
      </p>{/if}
    <Options
      {id}
      label={t("nav-search")}
      {rows}
      {active}
      height={(row) => ("hit" in row ? HEIGHTS[isNamed(row.hit) ? "named" : "plain"] : undefined)}
      busy={asked && !results.value}
      onpoint={(to) => (wanted = to)}
      onchoose={(row) => ("hit" in row ? open(row.hit) : close(row.value))}
    >
      {#snippet row(row)}
        {#if "hit" in row}
          <Glyph icon={ICONS[row.hit.kind]} />
          <HitLines hit={row.hit} />
        {:else}
          <OptionLine option={row} indented />
        {/if}
      {/snippet}
    </Options>

    <ModelLine
      offered={Boolean(found && search.text.trim()) && hits[0]?.match !== "exact"}
      trouble={found?.trouble}
    />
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
    width: 720px;
    margin-top: 9vh;
  }

  /* One size whatever is found, so that a key repaints the results and not the window behind them. */
  .frame {
    display: flex;
    flex-direction: column;
    height: min(560px, 82vh);
    contain: strict;
  }

  .box {
    flex: none;
    height: 42px;
    contain: strict;
    padding: 14px var(--space-4) var(--space-2);
    font-size: var(--size-reading);
  }

  .frame > :global(.options) {
    contain: strict;
  }

  input {
    outline: none;
  }

  .narrowing {
    padding: 0 var(--space-2) 6px;
    border-bottom: 1px solid var(--line-strong);
  }

  .box > :global(.lucide) {
    color: var(--text-faint);
  }

  p {
    padding: var(--space-4);
  }

  footer {
    flex: none;
    flex-wrap: wrap;
    gap: 2px;
    padding: var(--space-2);
    border-top: 1px solid var(--line-strong);
  }

  @media (height < 480px) {
    dialog {
      margin-top: 2vh;
    }

    .frame {
      height: 95vh;
    }

    .box {
      height: 28px;
      padding-block: var(--space-2) 0;
    }

    footer {
      padding-block: 2px;
    }
  }
</style>
