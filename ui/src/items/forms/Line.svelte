<!-- @component A form's field of one line, named by the messages `library-field-NAME` and, if `hinted`, `library-field-NAME-hint`. -->
<script lang="ts">
  import { t } from "@/words/words.svelte";
  import Labelled from "./Labelled.svelte";

  interface Props {
    name: string;
    value: string;
    hinted?: boolean;
    focused?: boolean;
  }

  let { name, value = $bindable(), hinted = false, focused = false }: Props = $props();

  const label = $derived(t(`library-field-${name}`));
</script>

<Labelled {label} hint={hinted ? t(`library-field-${name}-hint`) : undefined}>
  <input
    class="field"
    {name}
    aria-label={label}
    autocomplete="off"
    bind:value
    {@attach (input) => void (focused && queueMicrotask(() => input.focus()))}
  />
</Labelled>
