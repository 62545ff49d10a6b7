<!-- @component Asks for a name or a type. It stays open on a refusal, so that nothing typed is lost. -->
<script lang="ts" module>
  export interface Field {
    label: string;
    value?: string;
    /** Values that are in use, the commonest first. */
    known?: string[];
  }
</script>

<script lang="ts">
  import { onMount, untrack } from "svelte";
  import type { GraphAction, Refusal } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import { narrow } from "@/components/pick";
  import Refused from "@/components/Refused.svelte";
  import { t } from "@/words/words.svelte";
  import { attempt, type Done } from "./send";

  const OFFERED = 8;

  interface Props extends Closes {
    title: string;
    fields: Field[];
    action: (values: string[]) => GraphAction;
    done?: Done;
  }

  let { title, fields, action, done, close }: Props = $props();

  const id = $props.id();
  let values = $state(untrack(() => fields.map(({ value = "" }) => value)));
  let refusal = $state.raw<Refusal>();
  let saving = $state(false);
  let form: HTMLFormElement;

  function offered({ known = [], value }: Field, typed = ""): string[] {
    const options = known.map((label) => ({ label, value: label }));
    return narrow(options, typed === value ? "" : typed)
      .slice(0, OFFERED)
      .map(({ label }) => label);
  }

  async function save(allow_credential = false) {
    if (saving) return;
    saving = true;
    refusal = await attempt({ ...action(values.map((value) => value.trim())), allow_credential }, done);
    saving = false;
    if (!refusal) close();
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    const blank = [...form.querySelectorAll("input")].find((input) => !input.value.trim());
    if (blank) blank.focus();
    else void save();
  }

  onMount(() => {
    const first = form.querySelector("input");
    first?.focus();
    first?.select();
  });
</script>

<Dialog {title} {close}>
  <form {id} {onsubmit} bind:this={form}>
    {#each fields as field, index (index)}
      <label>
        <span class="small faint">{field.label}</span>
        <input class="field" spellcheck="false" bind:value={values[index]} />
      </label>
      {#if field.known?.length}
        <div class="known">
          {#each offered(field, values[index]) as label (label)}
            <Button {label} look="quiet" onclick={() => (values[index] = label)} />
          {/each}
        </div>
      {/if}
    {/each}
  </form>
  <Refused {refusal} />
  {#snippet buttons()}
    {#if refusal?.code === "credential"}<Button
        label={t("toast-save-anyway")}
        onclick={() => save(true)}
      />{/if}
    <Button label={t("ui-cancel")} onclick={() => close()} />
    <Button label={t("ui-save")} look="primary" type="submit" form={id} />
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }

  .known {
    display: flex;
    flex-wrap: wrap;
    min-height: var(--control);
  }
</style>
