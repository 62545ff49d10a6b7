<script lang="ts">
  import { onMount } from "svelte";
  import { announce } from "@/actions/act";
  import type { Id, ImportChoices, ImportPreview, ImportReport, Refusal } from "@/api/bindings";
  import { call, desktop, refusalOf } from "@/api/desktop";
  import { coalesced, inTurn } from "@/api/work.svelte";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import Switch from "@/components/Switch.svelte";
  import Changes from "@/items/Changes.svelte";
  import { shortPath } from "@/shell/app.svelte";
  import { complain } from "@/shell/toasts.svelte";
  import { moment } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";
  import Clashes from "./Clashes.svelte";
  import Skipped from "./Skipped.svelte";
  import Warnings from "./Warnings.svelte";
  import Working from "./Working.svelte";

  let { file, close }: { file: Id } & Closes = $props();

  const map = $state<Record<string, Id>>({});
  let choices = $state<ImportChoices>({ each: {}, rest: null, no_new_folders: false });
  let preview = $state.raw<ImportPreview>();
  let refusal = $state.raw<Refusal>();
  let doing = $state<"comparing" | "importing" | "done">();

  const report = $derived(preview?.report);
  const unanswered = $derived(
    report?.conflicts.filter(({ id }) => !(choices.each[id] ?? choices.rest)).length,
  );
  const bringsSomething = $derived(Boolean(report?.files || report?.held_back.length));
  const makesFolders = $derived(choices.no_new_folders || report?.projects.some(({ made }) => made));

  // Comparing can take seconds, so it follows the person's choices and not every change on the disk.
  const compare = coalesced(async () => {
    doing = "comparing";
    try {
      [preview, refusal] = [await call("preview_import", { file, map, choices }), undefined];
    } catch (error) {
      refusal = refusalOf(error);
    }
    doing = undefined;
  });
  $effect(() => {
    JSON.stringify([map, choices]);
    compare();
  });
  onMount(() => () => doing === "comparing" && void call("cancel_transfer", null));

  async function point(prefix: string) {
    const folder = await desktop.pickPath("prefix");
    if (folder) map[prefix] = folder.id;
  }

  function finish(done: ImportReport) {
    // The preview has shown the warnings.
    announce({ ...done.outcome, warnings: [] });
    // The dialog stays if there is something to say that the preview did not.
    if (done.is_done && done.skipped.length <= (report?.skipped.length ?? 0)) return close();
    if (preview) preview = { ...preview, report: done };
    doing = done.is_done ? "done" : undefined;
  }

  async function start() {
    doing = "importing";
    try {
      finish(await inTurn(() => call("import_backup", { file, map, choices })));
    } catch (error) {
      complain(error);
      close();
    }
  }

  function leave() {
    if (doing === "importing") void call("cancel_transfer", null);
    close();
  }
</script>

<Dialog title={t("import-title")} wide close={leave}>
  <Refused {refusal} />
  {#if doing === "done" && report}
    <Skipped title={t("transfer-skipped")} skipped={report.skipped} />
  {:else if preview && report && !refusal}
    <div class="summary">
      <p class="faint small">
        {dotted(t("import-made", { time: moment(report.created) }), shortPath(report.path))}
      </p>
      {#if report.added.length}<p>{t("import-adds", { items: dotted(...report.added) })}</p>{/if}
      {#if report.changed}<p>{t("import-changes", { count: report.changed })}</p>{/if}
      {#if !bringsSomething && !unanswered}<p>{t("import-nothing")}</p>{/if}
      {#if report.has_skills}<p class="faint">{t("import-skills-wait")}</p>{/if}
    </div>
    <div class="choices" inert={doing === "importing"}>
      <Warnings warnings={report.outcome.warnings} />
      {#if report.prefixes.length}
        <Section title={t("import-where")}>
          <div class="card">
            {#each report.prefixes as { id, from, to, projects, found } (id)}
              <Setting
                name={shortPath(to)}
                text={from === to ? undefined : t("import-prefix-from", { folder: from })}
              >
                <Badge
                  tone={found === projects ? "good" : "warn"}
                  label={t("import-prefix-found", { found, count: projects })}
                />
                <Button label={t("import-prefix-change")} onclick={() => point(from)} />
              </Setting>
            {/each}
            {#if makesFolders}
              <Setting name={t("import-make-folders")} text={t("import-make-folders-text")}>
                <Switch
                  label={t("import-make-folders")}
                  on={!choices.no_new_folders}
                  onchange={(on) => (choices.no_new_folders = !on)}
                />
              </Setting>
            {/if}
          </div>
        </Section>
      {/if}
      {#if report.conflicts.length}<Clashes conflicts={report.conflicts} bind:choices />{/if}
      <Skipped
        title={t("import-held-back")}
        skipped={report.held_back}
        overrule={(id) => (choices.each[id] = "imported")}
      />
      <Skipped title={t("transfer-skipped")} skipped={report.skipped} />
      {#if report.files}
        <Section title={t("import-details")}><Changes changes={preview.diff} /></Section>
      {/if}
    </div>
  {/if}
  {#snippet buttons()}
    {#if doing && doing !== "done"}
      <Working />
    {:else if unanswered}
      <span class="grow faint">{t("import-unanswered", { count: unanswered })}</span>
    {/if}
    <Button label={t(doing === "done" ? "ui-close" : "ui-cancel")} onclick={leave} />
    {#if doing !== "done"}
      <Button
        label={t("import-confirm")}
        look="primary"
        disabled={Boolean(doing || refusal || unanswered || !bringsSomething)}
        onclick={start}
      />
    {/if}
  {/snippet}
</Dialog>

<style>
  .summary,
  .choices {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    overflow-wrap: anywhere;
  }

  .choices {
    gap: var(--space-4);
  }
</style>
