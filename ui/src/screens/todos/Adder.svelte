<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { act } from "@/actions/act";
  import { mayWriteTo } from "@/actions/places";
  import type { Destination, Id, TodoQuery } from "@/api/bindings";
  import { drafts } from "@/api/drafts.svelte";
  import { offer } from "@/commands/commands.svelte";
  import { isComposing } from "@/commands/keys";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import Keys from "@/components/Keys.svelte";
  import { say, t } from "@/words/words.svelte";

  const DRAFT = "todos";

  let { lists, query, onadded }: { lists: Destination[]; query: TodoQuery; onadded: (id: Id) => void } =
    $props();

  let field: HTMLInputElement;
  let chosen = $state<Id>();

  const text = $derived(drafts.text(DRAFT) ?? "");
  const inSight = (list: Destination) =>
    query.lists?.includes(list.role) && list.project === (query.project ?? null);
  const list = $derived(
    lists.find(({ store }) => store === chosen) ??
      lists.find(inSight) ??
      lists.find(({ role }) => role === "daily_todos") ??
      lists[0],
  );
  const options = $derived(
    lists.map(({ store, project, place, name }) => ({ value: store, label: say(project ? place : name) })),
  );

  /** The field is cleared at once for the next todo. A refused one comes back ahead of it. */
  async function add() {
    const [sent, to] = [text, list];
    if (!sent.trim() || !to || (!to.present && !(await mayWriteTo(to)))) return;
    drafts.settle(DRAFT, sent);
    const added = await act({ action: "add", store: to.store, fields: { text: sent } }, ([result]) => {
      drafts.settle(DRAFT, sent);
      if (result) onadded(result.now ?? result.id);
    });
    if (!added) drafts.set(DRAFT, [sent, text].filter(Boolean).join(" "), "");
  }

  offer(() => [{ id: "add", label: t("todos-add"), icon: Plus, keys: ["n"], run: () => field.focus() }]);
</script>

<div class="adder inline">
  <Plus />
  <input
    class="grow"
    aria-label={t("todos-add")}
    placeholder={t("todos-add-placeholder")}
    value={text}
    oninput={(event) => drafts.set(DRAFT, event.currentTarget.value, "")}
    onkeydown={(event) => event.key === "Enter" && !isComposing(event) && add()}
    bind:this={field}
  />
  {#if text}
    <Choice
      quiet
      label={t("todos-add-to")}
      {options}
      value={list?.store ?? ""}
      onchange={(to) => ((chosen = to), field.focus())}
    />
    <Button label={t("ui-add")} keys="enter" onclick={add} />
  {:else}
    <span aria-hidden="true"><Keys keys="n" /></span>
  {/if}
</div>

<style>
  .adder {
    flex: none;
    height: 40px;
    margin-bottom: var(--space-2);
    padding: 0 var(--space-3) 0 var(--space-4);
    border-bottom: var(--hairline);
    color: var(--text-faint);
  }

  .adder:has(input:focus) {
    border-color: var(--accent);
  }

  .adder > :global(button) {
    color: var(--text);
  }

  input {
    height: 100%;
    outline: none;
    color: var(--text);
  }
</style>
