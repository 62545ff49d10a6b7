<!-- @component All of a note but its text: its index line, description, type and name. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Edit, Id, ItemView, NoteView } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { drafts } from "@/api/drafts.svelte";
  import { live } from "@/api/live.svelte";
  import type { Closes } from "@/components/dialogs";
  import { t } from "@/words/words.svelte";
  import { withRepeats } from "../repeats";
  import { Sending, Typed } from "./form.svelte";
  import Form from "./Form.svelte";
  import Line from "./Line.svelte";
  import NoteType from "./NoteType.svelte";

  let { view, note, close }: { view: ItemView; note: NoteView } & Closes<Id> = $props();

  const { id, version, store, details } = untrack(() => view.row);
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

  /** Each part that was changed, with what it said when the change began. */
  function typedEdit(allow_credential?: true): Edit {
    const typed = Object.entries(parts).filter(([, part]) => part.changed !== undefined);
    const changes = typed.map(([name, { value, base }]) => ({ name, value, base }));
    if (type !== (note_type ?? "")) changes.push({ name: "item_type", value: type, base: note_type ?? "" });
    return {
      id,
      version,
      fields: { ...Object.fromEntries(changes.map(({ name, value }) => [name, value])), allow_credential },
      base: Object.fromEntries(changes.map(({ name, base }) => [name, base])),
    };
  }

  function cancel() {
    drafts.discard(...Object.values(parts).map(({ key }) => key));
    close();
  }

  async function submit(allow_credential?: true) {
    const outcome = await sending.sendEdits(
      () => withRepeats(typedEdit(allow_credential)).then((edit) => edit && [edit]),
      (items) => call("act", { action: "edit", items }),
    );
    if (!outcome) return;
    for (const part of Object.values(parts)) part.settle();
    close(outcome.results[0]?.now ?? id);
  }
</script>

<Form title={t("library-details-title")} verb={t("ui-save")} {sending} {submit} close={cancel}>
  <Line name="title" hinted focused bind:value={parts.title.value} />
  <Line name="hook" hinted bind:value={parts.hook.value} />
  <Line name="description" hinted bind:value={parts.description.value} />
  <Line name="name" hinted bind:value={parts.name.value} />
  <NoteType types={form.last?.types} bind:value={type} />
</Form>
