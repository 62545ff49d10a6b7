<script lang="ts">
  import type { Refusal, Side } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Path from "@/components/Path.svelte";
  import Sides from "@/components/Sides.svelte";
  import { t } from "@/words/words.svelte";

  let { conflict, close }: { conflict: Extract<Refusal, { code: "conflict" }> } & Closes<Side> = $props();
</script>

<Dialog title={t("activity-conflict-title")} wide {close}>
  <div>
    <p>{t("activity-conflict-text")}</p>
    <Path path={conflict.path} />
  </div>
  <Sides
    sides={[
      { title: t("activity-conflict-current"), text: conflict.current },
      { title: t("activity-conflict-wanted"), text: conflict.wanted },
    ]}
  />
  {#snippet buttons()}
    <Button label={t("ui-cancel")} look="quiet" onclick={() => close()} />
    <Button label={t("activity-conflict-keep-current")} onclick={() => close("current")} />
    <Button label={t("activity-conflict-keep-wanted")} onclick={() => close("wanted")} />
  {/snippet}
</Dialog>
