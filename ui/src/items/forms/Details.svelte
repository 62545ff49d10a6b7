<!-- @component All of a note but its text: its index line, description, type and name. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Id, ItemView, NoteView } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import type { Closes } from "@/components/dialogs";
  import { t } from "@/words/words.svelte";
  import { Sending, Typed } from "./form.svelte";
  import Form from "./Form.svelte";
  import Line from "./Line.svelte";
  import NoteType from "./NoteType.svelte";

  let { view, note, close }: { view: ItemView; note: NoteView } & Closes<Id> = $props();

  const { id, store, details } = untrack(() => view.row);
  const { description, note_type } = details.of === "note" ? details : { description: null, note_type: null };
  const parts = {
    title: new Typed(id, "title", () => note.title ?? ""),
    hook: new Typed(id, "hook", () => note.hook ?? ""),
    description: new Typed(id, "description", () => description ?? ""),
    name: new Typed(id, "name", () => note.name),
  };
  let type = $state(note_type ?? "");

  const sending = new Sending();
  const form = live("note_form", () => store);

  async function submit(allow_credential?: true) {
    const changed = Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, part.changed]));
    const fields = { ...changed, item_type: type === (note_type ?? "") ? undefined : type, allow_credential };
    const outcome = await sending.send(() => call("act", { action: "edit", items: [{ id, fields }] }));
    if (!outcome) return;
    for (const part of Object.values(parts)) part.settle();
    close(outcome.results[0]?.now ?? id);
  }
</script>

<Form title={t("library-details-title")} verb={t("ui-save")} {sending} {submit} {close}>
  <Line name="title" hinted focused bind:value={parts.title.value} />
  <Line name="hook" hinted bind:value={parts.hook.value} />
  <Line name="description" hinted bind:value={parts.description.value} />
  <Line name="name" hinted bind:value={parts.name.value} />
  <NoteType types={form.last?.types} bind:value={type} />
</Form>
