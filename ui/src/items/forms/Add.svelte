<!-- @component A new note, fact, document or log entry. The fields are those that the chosen store has. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { mayWriteTo } from "@/actions/places";
  import type { Fields, Id, Place } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { drafts } from "@/api/drafts.svelte";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import type { Closes } from "@/components/dialogs";
  import Switch from "@/components/Switch.svelte";
  import { dayFromToday } from "@/words/time";
  import { dotted, say, t } from "@/words/words.svelte";
  import { pickBranches } from "../branches";
  import { ICONS } from "../kinds";
  import type { Scope } from "../scope";
  import TextField from "../TextField.svelte";
  import { Sending, Typed } from "./form.svelte";
  import Form from "./Form.svelte";
  import Labelled from "./Labelled.svelte";
  import Line from "./Line.svelte";
  import NoteType from "./NoteType.svelte";

  /** `text` is words to start from. */
  let {
    places,
    scope,
    text: offered,
    close,
  }: { places: Place[]; scope: Scope; text?: string } & Closes<{ store: Id; item?: Id }> = $props();

  const writable = untrack(() => places)
    .flatMap((place) => place.stores.map((store) => ({ ...store, place })))
    .filter(
      ({ kind, hidden, read_only }) =>
        ["note", "fact", "log", "document"].includes(kind) && !hidden && !read_only,
    );
  // Someone with no agent yet is offered every store, and asked before its folder is made.
  const stores = writable.some(({ present }) => present)
    ? writable.filter(({ present }) => present)
    : writable;
  const likeliest = [
    ...stores.filter(({ id }) => id === scope),
    ...stores.filter(({ place, exists }) => exists && place.project?.id === scope),
    ...stores.filter(({ place }) => scope && place.project?.id === scope),
    ...stores,
  ];
  let store = $state.raw(likeliest[0]);
  let type = $state("reference");
  let date = $state(dayFromToday(0));
  let project = $state<Id>();
  let branches = $state.raw<string[]>([]);
  let dshOnly = $state(false);

  const typed = (name: string) => new Typed(undefined, name);
  const parts = {
    title: typed("title"),
    description: typed("description"),
    text: typed("text"),
    why: typed("why"),
    how: typed("how"),
  };
  // A draft that was left unfinished is kept, above the offered words.
  untrack(() => {
    if (offered && !parts.text.value.includes(offered))
      parts.text.value = `${parts.text.value}\n\n${offered}`.trim();
  });
  const sending = new Sending();
  const isNote = $derived(store?.kind === "note");
  const form = live("note_form", () => (isNote ? store?.id : undefined));
  const reasoned = $derived(isNote && form.last?.reasoned.includes(type));
  const projects = $derived(places.map(({ project, name }) => ({ value: project?.id, label: say(name) })));

  async function submit(allow_credential?: true) {
    const to = store;
    if (!to || !(await mayWriteTo(to))) return;
    const { text, title, description, why, how } = parts;
    const used = Object.entries({
      text,
      ...(isNote && { title, description }),
      ...(to.kind === "document" && { title }),
      ...(to.role === "prompts" && { description }),
      ...(reasoned && { why, how }),
    });
    const fields: Fields = {
      ...Object.fromEntries(used.map(([name, part]) => [name, part.changed])),
      ...(isNote && { item_type: type }),
      ...(to.kind === "log" && { date, project: to.place.project?.id ?? project }),
      ...(to.role === "project_facts" && { branches, dsh_only: dshOnly }),
      allow_credential,
    };
    const outcome = await sending.send(() => call("act", { action: "add", store: to.id, fields }));
    if (!outcome) return;
    for (const [, part] of used) part.settle();
    close({ store: to.id, item: outcome.results[0]?.now ?? undefined });
  }

  /** Closing the form in any other way keeps the text for the next time. */
  function cancel() {
    drafts.discard(...Object.values(parts).map(({ key }) => key));
    close();
  }

  async function chooseBranches(anchor: HTMLElement) {
    if (store) branches = (await pickBranches(store.id, branches, anchor)) ?? branches;
  }
</script>

<Form
  title={t("library-new-title", { kind: store?.kind ?? "" })}
  verb={t("ui-add")}
  wide={isNote}
  ready={!!parts.text.value.trim()}
  {sending}
  {submit}
  {cancel}
  {close}
>
  <div class="row">
    <Labelled label={t("library-field-store")}>
      <Choice
        label={t("library-field-store")}
        options={stores.map((one) => ({
          value: one,
          label: dotted(one.place.name, one.name),
          icon: ICONS[one.kind],
        }))}
        value={store}
        onchange={(to) => (store = to)}
      />
    </Labelled>
    {#if isNote}<NoteType types={form.last?.types} bind:value={type} />{/if}
    {#if store?.role === "daily_log"}
      <Labelled label={t("ui-project")}>
        <Choice
          label={t("ui-project")}
          options={projects}
          value={project}
          onchange={(to) => (project = to)}
        />
      </Labelled>
    {/if}
    {#if store?.kind === "log"}<div class="day"><Line name="day" bind:value={date} /></div>{/if}
  </div>
  {#if isNote}
    <div class="pair">
      <Line name="title" hinted focused bind:value={parts.title.value} />
      <Line name="description" hinted bind:value={parts.description.value} />
    </div>
  {:else if store?.kind === "document"}
    <div class="pair">
      <Line name="title" bind:value={parts.title.value} />
      {#if store.role === "prompts"}<Line name="description" bind:value={parts.description.value} />{/if}
    </div>
  {/if}
  <Labelled label={t("ui-text")} hint={isNote ? t("library-wikilink-hint") : undefined}>
    <TextField
      label={t("ui-text")}
      value={parts.text.value}
      oninput={(text) => (parts.text.value = text)}
      store={isNote ? store?.id : undefined}
      focused={!isNote}
    />
  </Labelled>
  {#if reasoned}
    <div class="pair">
      <Line name="why" bind:value={parts.why.value} />
      <Line name="how" bind:value={parts.how.value} />
    </div>
  {/if}
  {#if store?.role === "project_facts"}
    <div class="inline">
      <Button
        label={branches.join(", ") || t("inbox-every-branch")}
        aria-haspopup="listbox"
        onclick={(event) => chooseBranches(event.currentTarget)}
      />
      <span class="grow"></span>
      <span aria-hidden="true">{t("ui-dsh-only")}</span>
      <Switch label={t("ui-dsh-only")} on={dshOnly} onchange={(on) => (dshOnly = on)} />
    </div>
  {/if}
</Form>

<style>
  .row {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-3);
  }

  .day {
    width: 104px;
  }
</style>
