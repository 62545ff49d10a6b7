<!-- @component Makes a memory a rule: its words, where it holds, and the exact change to each instruction file. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Id, Outcome, Promotion, RuleScope, Target } from "@/api/bindings";
  import { call } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import { strokeOf } from "@/commands/keys";
  import Button from "@/components/Button.svelte";
  import type { Closes } from "@/components/dialogs";
  import Notice from "@/components/Notice.svelte";
  import { pick } from "@/components/pick";
  import Refused from "@/components/Refused.svelte";
  import Segments from "@/components/Segments.svelte";
  import Switch from "@/components/Switch.svelte";
  import FileChange from "@/items/FileChange.svelte";
  import { Sending, Typed } from "@/items/forms/form.svelte";
  import Form from "@/items/forms/Form.svelte";
  import Labelled from "@/items/forms/Labelled.svelte";
  import { targetOf } from "@/items/kinds";
  import { toast } from "@/shell/toasts.svelte";
  import { say, t } from "@/words/words.svelte";

  const EVERYWHERE = "everywhere";
  const OTHER = "other";

  let { items, close }: { items: Target[] } & Closes<Outcome> = $props();

  const sending = new Sending();
  const draft = live("rule_draft", () => (sending.busy ? undefined : items));
  const text = new Typed(
    untrack(() => items[0]?.id),
    "rule",
    () => draft.last?.text ?? "",
  );

  /** A project's id, or everywhere. Until one is chosen, the core proposes it. */
  let place = $state<Id>();
  let picked = $state.raw<{ id: Id; name: string }[]>([]);
  let heading = $state<string>();
  let archive = $state(true);
  let consented = $state<string>();
  /** Enter was pressed before the preview had come. */
  let isWanted = $state(false);

  const scope = $derived<RuleScope | undefined>(
    place === undefined
      ? undefined
      : place === EVERYWHERE
        ? { to: "everywhere" }
        : { to: "repo", project: place },
  );
  const promotion = $derived<Promotion>({ items, scope, text: text.changed, heading, keep: !archive });
  const preview = live("rule_preview", () => (sending.busy ? undefined : promotion));
  const shown = $derived(preview.refusal ? undefined : preview.last);
  const replaced = $derived(shown?.replaced ?? []);
  const remarks = $derived((shown?.remarks ?? []).map(say));
  const widenings = $derived((shown?.widenings ?? []).map(say));
  const hasConsent = $derived(widenings.length === 0 || consented === widenings.join());

  const projects = $derived([...(draft.last?.projects ?? []).slice(0, 2), ...picked]);
  const places = $derived([
    { value: EVERYWHERE, label: t("rules-everywhere") },
    ...projects.map(({ id, name }) => ({ value: id, label: t("rules-only-in", { project: name }) })),
    { value: OTHER, label: t("rules-other-project") },
  ]);
  const placeShown = $derived(place ?? (shown?.scope.to === "repo" ? shown.scope.project : EVERYWHERE));

  async function choose(value: string) {
    if (value !== OTHER) return void (place = value);
    const options = call("context_projects", null).then((all) =>
      all.filter(({ folder }) => folder).map((project) => ({ value: project, label: project.name })),
    );
    const project = (await pick({ title: t("ui-project"), options }))?.value;
    if (!project) return;
    if (!projects.some(({ id }) => id === project.id)) picked = [project];
    place = project.id;
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.target instanceof HTMLInputElement) return;
    const chosen = places[Number(strokeOf(event)) - 1];
    if (chosen) void choose(chosen.value);
  }

  async function submit(overrule?: true) {
    const unseen = isWanted ? remarks : [];
    isWanted = !preview.value;
    if (isWanted || !hasConsent) return;
    const copies = replaced.filter(({ id }) => !items.some((item) => item.id === id));
    const decided = { scope: shown?.scope, widen: widenings.length > 0, allow_credential: overrule };
    const wanted = { ...promotion, ...decided, items: [...items, ...copies.map(targetOf)] };
    const outcome = await sending.send(() => call("promote", wanted));
    if (!outcome) return;
    if (unseen.length) toast({ tone: "bad", text: unseen.join(" ") });
    text.settle();
    close(outcome);
  }

  $effect(() => {
    if (preview.refusal) isWanted = false;
    else if (isWanted && preview.value) void untrack(submit);
  });
</script>

<svelte:window {onkeydown} />

<Form
  title={t("rules-promote")}
  verb={t("rules-promote")}
  wide
  ready={!preview.refusal && hasConsent}
  {sending}
  {submit}
  {close}
>
  <Labelled label={t("rules-text")}>
    <input
      class="field"
      name="rule"
      aria-label={t("rules-text")}
      autocomplete="off"
      bind:value={text.value}
    />
  </Labelled>
  <div class="choices">
    <Labelled label={t("rules-where")}>
      <Segments
        label={t("rules-where")}
        options={places.map((option, nth) => ({ ...option, keys: `${nth + 1}` }))}
        value={placeShown}
        onchange={choose}
      />
    </Labelled>
    <Labelled label={t("rules-under")}>
      <input
        class="field"
        name="heading"
        aria-label={t("rules-under")}
        autocomplete="off"
        list="rule-headings"
        placeholder={preview.last?.heading}
        bind:value={heading}
      />
      <datalist id="rule-headings">
        {#each shown?.headings ?? [] as title (title)}<option value={title}></option>{/each}
      </datalist>
    </Labelled>
  </div>
  <Refused refusal={preview.refusal} />
  {#if shown}
    {#if widenings.length}
      <Notice tone={hasConsent ? "warn" : "bad"} text={widenings.join(" ")}>
        {#if !hasConsent}
          <Button label={t("rules-go-ahead")} data-consent onclick={() => (consented = widenings.join())} />
        {/if}
      </Notice>
    {/if}
    {#if remarks.length}<Notice tone="warn" text={remarks.join(" ")} />{/if}
    {#if shown.told.length}<p data-told>{t("rules-told", { agents: shown.told.join(", ") })}</p>{/if}
    {#if replaced.length}
      {const label = $derived(t("rules-archive", { count: replaced.length }))}
      <div class="inline">
        <Switch {label} on={archive} onchange={(on) => (archive = on)} />
        <span aria-hidden="true">{label}</span>
      </div>
      <ul class="faint small">
        {#each replaced as { id, place, title } (id)}<li class="cut">{say(place)} · {title}</li>{/each}
      </ul>
    {/if}
    {#each shown.files as file (file.path)}<FileChange {file} />{/each}
  {/if}
</Form>

<style>
  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-3);
  }
</style>
