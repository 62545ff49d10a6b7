<script lang="ts">
  import { onMount } from "svelte";
  import { perform } from "@/actions/act";
  import type { Id, Project, Whereabouts } from "@/api/bindings";
  import { call, desktop } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Changes from "@/items/Changes.svelte";
  import { shortPath } from "@/shell/app.svelte";
  import { complain, toast } from "@/shell/toasts.svelte";
  import { t } from "@/words/words.svelte";
  import Warnings from "./Warnings.svelte";

  let { project, close }: { project: Project } & Closes = $props();

  let places = $state.raw<Whereabouts[]>();
  let folder = $state<Id>();
  let started = $state(false);

  const wish = $derived(folder ? { project: project.id, folder } : undefined);
  const forecast = live("preview_reattach", () => (started ? undefined : wish));

  onMount(async () => {
    const found = (await call("whereabouts", project.id).catch(complain)) ?? [];
    places = [...(places ?? []), ...found.filter(({ id }) => id !== folder)];
    folder ??= found[0]?.id;
  });

  async function choose() {
    const picked = await desktop.pickPath("project");
    if (!picked) return;
    if (!places?.some(({ id }) => id === picked.id)) places = [...(places ?? []), picked];
    folder = picked.id;
  }

  async function confirm() {
    const [wanted, moves] = [wish, forecast.value?.files.length];
    if (!wanted) return;
    started = true;
    // The preview has shown the warnings.
    const move = async () => ({ ...(await call("reattach", wanted)), warnings: [] });
    if (!(await perform(move))) started = false;
    else if (!moves) toast({ tone: "done", text: t("reattach-done", { project: project.name }) });
    if (started) close();
  }
</script>

<Dialog title={t("reattach-title", { project: project.name })} wide {close}>
  <div>
    <p>{t("reattach-text")}</p>
    {#if project.folder}
      <p class="faint small selectable">{t("import-prefix-from", { folder: shortPath(project.folder) })}</p>
    {/if}
  </div>
  <Section title={t("reattach-where")}>
    {#snippet aside()}<Button label={t("reattach-choose")} onclick={choose} />{/snippet}
    <div class="card" role="radiogroup" aria-label={t("reattach-where")}>
      {#each places ?? [] as place (place.id)}
        <label class="inline row">
          <input type="radio" name="folder" value={place.id} bind:group={folder} />
          <span class="grow cut">{shortPath(place.folder)}</span>
          {#if place.same_remote}<Badge tone="good" label={t("reattach-same-remote")} />{/if}
          {#if place.same_name}<Badge label={t("reattach-same-name")} />{/if}
        </label>
      {:else}
        <p class="faint row" role="status">{t(places ? "reattach-no-guess" : "reattach-looking")}</p>
      {/each}
    </div>
  </Section>
  <Refused refusal={forecast.refusal} />
  {#if forecast.last && !forecast.refusal}
    <Warnings warnings={forecast.last.warnings} />
    <Section title={t("reattach-what")}>
      {#if forecast.last.files.length}
        <Changes changes={forecast.last} />
      {:else}
        <p class="faint">{t("reattach-nothing")}</p>
      {/if}
    </Section>
  {/if}
  {#snippet buttons()}
    <Button label={t("ui-cancel")} onclick={() => close()} />
    <Button label={t("reattach-confirm")} look="primary" disabled={!forecast.value} onclick={confirm} />
  {/snippet}
</Dialog>

<style>
  .row {
    padding: var(--space-2) var(--space-3);
  }

  input {
    margin: 0;
    accent-color: var(--accent-fill);
  }
</style>
