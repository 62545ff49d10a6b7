<!-- @component Says what an audit will be given, then follows it. Closing the dialog does not stop the audit. -->
<script lang="ts">
  import { onMount } from "svelte";
  import type { Auditor, Id, Refusal } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import ProgressBar from "@/components/ProgressBar.svelte";
  import Refused from "@/components/Refused.svelte";
  import Segments from "@/components/Segments.svelte";
  import { say, t } from "@/words/words.svelte";
  import { countOf, dialog, endingOf, openInbox, runAudit } from "./auditing.svelte";

  let { agents, suggested, close }: { agents: Auditor[]; suggested?: Id } & Closes = $props();

  const chosen = $state<{ project?: Id; agent?: string; again: boolean }>({ again: false });
  /** From the press on Start until the core has answered, which may be before it has reported any progress. */
  let isStarted = $state(false);
  let refusal = $state.raw<Refusal>();

  const places = live("places", () => null);
  const progress = live("audit_progress", () => null);
  const stranded = live("stranded", () => null);

  /** A project whose folder has gone has no code to check against, so it is not the one to start on. */
  const isGone = ({ id }: { id: Id }) => stranded.value?.some((other) => other.id === id) ?? false;
  const projects = $derived(
    (places.value ?? []).flatMap(({ project }) => (project?.folder ? [project] : [])),
  );
  const usual = $derived(stranded.value && (projects.find((one) => !isGone(one)) ?? projects[0]));
  const running = $derived(progress.value?.state === "running" ? progress.value : undefined);
  const isRunning = $derived(isStarted || running !== undefined);
  const project = $derived(running?.project ?? chosen.project ?? suggested ?? usual?.id);
  const agent = $derived(running?.agent ?? chosen.agent ?? progress.value?.agent ?? agents[0]?.id);
  const agentName = $derived(agents.find(({ id }) => id === agent)?.name ?? "");
  const ended = $derived(progress.value?.project === project && !chosen.again ? progress.value : undefined);
  const request = $derived(project && agent ? { project, agent, again: chosen.again } : undefined);

  const plan = live("plan_audit", () => (isRunning ? undefined : request));

  onMount(() => {
    dialog.isOpen = true;
    return () => (dialog.isOpen = false);
  });

  $effect(() => {
    // An audit that was found running stays in view once it has ended.
    if (running) chosen.project = running.project;
  });

  async function start() {
    if (!request) return;
    const asked = request;
    isStarted = true;
    chosen.again = false;
    refusal = await runAudit(asked);
    isStarted = false;
  }

  function review() {
    close();
    openInbox();
  }
</script>

<Dialog title={t("audit-title")} {close}>
  {#if isRunning}
    <p>
      {t("audit-working", {
        agent: agentName,
        project: projects.find(({ id }) => id === project)?.name ?? "",
      })}
    </p>
    <ProgressBar
      label={running ? countOf(running) : t("ui-working")}
      done={running?.done ?? 0}
      total={running?.total ?? 0}
    />
  {:else if !project}
    {#if places.value && stranded.value}<p>{t("audit-no-projects")}</p>{/if}
  {:else}
    <div class="inline">
      <Choice
        label={t("audit-project")}
        options={projects.map(({ id, name }) => ({ value: id, label: name }))}
        value={project}
        onchange={(id) => (chosen.project = id)}
      />
      {#if agents.length > 1}
        <Segments
          label={t("audit-agent")}
          options={agents.map(({ id, name }) => ({ value: id, label: name }))}
          value={agent}
          onchange={(id) => (chosen.agent = id)}
        />
      {/if}
    </div>
    <Refused refusal={refusal ?? plan.refusal} />
    {#if ended}
      <Notice tone={ended.problem ? "bad" : "plain"} text={endingOf(ended)} />
      {#if ended.done > 0}<p role="status" class="figures"><strong>{countOf(ended)}</strong></p>{/if}
    {/if}
    {#if plan.value}
      <div class="terms selectable">
        {#each plan.value.terms as term (term.key)}<p>{say(term)}</p>{/each}
      </div>
      {#each plan.value.warnings as warning (warning.key)}<Notice tone="warn" text={say(warning)} />{/each}
    {/if}
  {/if}

  {#snippet buttons()}
    {#if isRunning}
      {#if running}<Button label={t("audit-stop")} onclick={() => call("cancel_audit", null)} />{/if}
      <Button label={t("audit-hide")} onclick={() => close()} />
    {:else}
      {const { left = 0, audited = 0 } = $derived(plan.value ?? { left: 0, audited: 0 })}
      {#if audited > 0}
        <Button label={t("audit-again")} look="quiet" onclick={() => (chosen.again = true)} />
      {/if}
      {#if ended?.faults}
        <Button label={t("audit-open-inbox")} look={left > 0 ? "plain" : "primary"} onclick={review} />
      {:else}
        <Button label={t("ui-close")} onclick={() => close()} />
      {/if}
      {#if left > 0}
        {const label = $derived(audited > 0 ? t("audit-resume") : t("audit-start", { agent: agentName }))}
        <Button {label} look="primary" onclick={start} />
      {/if}
    {/if}
  {/snippet}
</Dialog>

<style>
  .terms {
    display: grid;
    gap: var(--space-2);
    color: var(--text-soft);
    overflow-wrap: anywhere;
  }

  .terms > :first-child {
    color: var(--text);
  }
</style>
