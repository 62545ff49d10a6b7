<!-- @component A button that counts what is wrong with a graph, and leads to each previewed fix. -->
<script lang="ts">
  import Wrench from "@lucide/svelte/icons/wrench";
  import type { Id } from "@/api/bindings";
  import { live } from "@/api/live.svelte";
  import { offer } from "@/commands/commands.svelte";
  import Button from "@/components/Button.svelte";
  import { show } from "@/components/dialogs";
  import { pick } from "@/components/pick";
  import { say, t } from "@/words/words.svelte";
  import Confirm from "./Confirm.svelte";
  import { send } from "./send";

  let { store }: { store: Id } = $props();

  const found = live("graph_repairs", () => store);
  const repairs = $derived(found.value ?? []);
  const label = $derived(t("graph-repairs", { count: repairs.length }));

  async function run() {
    const options = repairs.map((value) => ({
      value,
      label: say(value.label),
      hint: say(value.finding.message),
    }));
    const chosen = options.length > 1 ? await pick({ title: label, options }) : options[0];
    if (!chosen) return;
    const action = chosen.value.fix;
    if (await show(Confirm, { title: chosen.label, text: chosen.hint, verb: t("graph-repair-verb"), action }))
      await send(action);
  }

  offer(() => (repairs.length ? [{ id: "repair", label, icon: Wrench, keys: ["shift+r"], run }] : []));
</script>

{#if repairs.length}<Button {label} icon={Wrench} look="quiet" data-command="repair" onclick={run} />{/if}
