<!-- @component One skill: whether its agent loads it, and its files, one at a time. -->
<script lang="ts">
  import Code from "@lucide/svelte/icons/code";
  import Files from "@lucide/svelte/icons/files";
  import { untrack } from "svelte";
  import { announce } from "@/actions/act";
  import { chooseText } from "@/actions/conflicts";
  import type { Id, SkillRow, SkillView } from "@/api/bindings";
  import { call, refusalOf } from "@/api/desktop";
  import { drafts } from "@/api/drafts.svelte";
  import { live } from "@/api/live.svelte";
  import { inTurn } from "@/api/work.svelte";
  import type { Command } from "@/commands/commands.svelte";
  import ActionBar from "@/components/ActionBar.svelte";
  import Button from "@/components/Button.svelte";
  import Choice from "@/components/Choice.svelte";
  import CommandButton from "@/components/CommandButton.svelte";
  import Notice from "@/components/Notice.svelte";
  import Page from "@/components/Page.svelte";
  import Path from "@/components/Path.svelte";
  import Refused from "@/components/Refused.svelte";
  import Segments from "@/components/Segments.svelte";
  import { edit, forget, openFolder, openInEditor, removal, versions } from "@/items/commands";
  import Editor from "@/items/Editor.svelte";
  import Heading from "@/items/Heading.svelte";
  import Prose from "@/items/Prose.svelte";
  import Runs from "@/items/Runs.svelte";
  import Gone from "@/lists/Gone.svelte";
  import type { List } from "@/lists/list.svelte";
  import { go } from "@/shell/router.svelte";
  import { toast } from "@/shell/toasts.svelte";
  import { dotted, explain, say, t } from "@/words/words.svelte";
  import { draftedFile, draftOf, switches } from "./skill";
  import StateBadge from "./StateBadge.svelte";

  /** More files than this are chosen from a menu. */
  const SIDE_BY_SIDE = 3;

  let { row, list }: { row: SkillRow; list: List<SkillRow> } = $props();

  const skill = $derived(row.id);
  // Each skill opens at its SKILL.md, or at a file that has unsaved text.
  let file = $derived(skill ? untrack(() => draftedFile(skill)) : undefined);
  /** The skill whose file the person asked to edit. */
  let asked = $state<Id>();
  let showsSource = $state(false);

  const answer = live("skill", () => (list.gone ? undefined : { skill, file }));
  const view = $derived(answer.last?.skill === skill ? answer.last : undefined);
  const files = $derived(view?.files.map(([value, label]) => ({ value, label })) ?? []);
  const draft = $derived(view && draftOf(skill, view.file));
  const isEditing = $derived(
    draft && (drafts.text(draft) !== undefined || (asked === skill && view?.editable)),
  );

  $effect(() => {
    if (asked !== skill) asked = undefined;
  });

  function choose(to: Id | undefined) {
    [file, asked] = [to, undefined];
  }

  function step(by: number) {
    choose(files.at((files.findIndex(({ value }) => value === view?.file) + by) % files.length)?.value);
  }

  async function save(shown: SkillView, allow_credential = false): Promise<void> {
    const { skill, file } = shown;
    const key = draftOf(skill, file);
    const text = drafts.text(key);
    try {
      if (text !== undefined) {
        const action = {
          action: "save",
          skill,
          file,
          text,
          base: drafts.base(key),
          allow_credential,
        } as const;
        announce(await inTurn(() => call("act_on_skills", action)));
        drafts.settle(key, text);
      }
      asked = undefined;
    } catch (error) {
      const refusal = refusalOf(error);
      if (refusal.code === "edit_conflict") {
        const chosen = await chooseText(refusal.conflict);
        if (chosen === undefined) return;
        drafts.set(key, chosen, refusal.conflict.current);
        return save(shown, allow_credential);
      }
      const overrule = { id: "overrule", label: t("toast-save-anyway"), run: () => save(shown, true) };
      toast({
        tone: "bad",
        text: explain(refusal),
        commands: refusal.code === "credential" ? [overrule] : [],
      });
    }
  }

  const toggleSource: Command = $derived({
    id: "source",
    label: t(showsSource ? "skills-show-rendered" : "skills-show-source"),
    icon: Code,
    keys: ["s"],
    run: () => (showsSource = !showsSource),
  });
  const stepping: Command[] = $derived([
    { id: "next-file", label: t("skills-next-file"), icon: Files, keys: ["]"], run: () => step(1) },
    { id: "previous-file", label: t("skills-previous-file"), icon: Files, keys: ["["], run: () => step(-1) },
  ]);
  const main = $derived([
    ...switches(list),
    ...edit(view?.editable === false ? undefined : row, () => (asked = skill)),
    { ...openInEditor(skill), run: () => call("open_skill_file", { skill, file }) },
  ]);
  const more = $derived([
    ...(typeof view?.html === "string" ? [toggleSource] : []),
    ...(files.length > 1 ? stepping : []),
    versions(row),
    openFolder(skill),
    ...removal(list, [row], "delete"),
    ...forget([row]),
  ]);
</script>

{#key skill}
  <Page label={row.title}>
    <Gone {list} />
    <Heading {row} about={dotted(row.place, row.store_name)}><StateBadge {row} /></Heading>
    {#if row.details.of === "skill" && row.details.description}
      <p class="description selectable">{row.details.description}</p>
    {/if}
    {#each row.warnings as warning (warning.key)}
      {#if warning.key === "skill-shadowed"}
        <Notice tone="warn" text={say(warning)}>
          <Button
            label={t("skills-show-winner")}
            onclick={() => go({ screen: "skills", item: row.shadowed_by })}
          />
        </Notice>
      {:else}
        <Notice tone="warn" text={say(warning)} />
      {/if}
    {/each}
    {#each row.remarks as remark (remark.key)}<Notice text={say(remark)} />{/each}
    {#if !list.gone}<Refused refusal={answer.refusal} />{/if}

    {#if view && draft}
      {const shown = $derived(view)}
      <div class="inline files">
        <div class="inline grow">
          {#if files.length === 1}
            <span class="faint cut">{files[0]?.label}</span>
          {:else if files.length <= SIDE_BY_SIDE && files.map(({ label }) => label).join("").length < 40}
            <Segments label={t("skills-file")} options={files} value={view.file} onchange={choose} />
          {:else}
            <Choice label={t("skills-file")} options={files} value={view.file} onchange={choose} />
            <span class="faint small count">{t("ui-files", { count: files.length })}</span>
          {/if}
        </div>
        {#if view.html !== null && !isEditing}<CommandButton command={toggleSource} look="quiet" />{/if}
      </div>
      {#if view.remark}<Notice text={say(view.remark)} />{/if}
      {#if isEditing}
        {#key draft}
          <Editor
            {draft}
            text={view.text ?? undefined}
            wanted={asked === skill}
            save={list.gone ? undefined : { label: t("ui-save"), run: () => save(shown) }}
            onclose={() => (asked = undefined)}
          />
        {/key}
      {:else if view.html !== null && !showsSource}
        <Prose html={view.html} />
      {:else if view.text !== null}
        <pre class="source selectable"><Runs runs={view.source} /></pre>
      {/if}
      <footer>
        <Path path={view.path} />
      </footer>
    {/if}
  </Page>
{/key}
{#if !list.gone}<ActionBar {main} {more} />{/if}

<style>
  .description {
    color: var(--text-soft);
  }

  .files {
    min-height: var(--control);
    padding-top: var(--space-3);
    border-top: var(--hairline);
  }

  .count {
    flex: none;
  }

  pre {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--surface-sunk);
  }
</style>
