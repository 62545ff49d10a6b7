<!-- @component Every folder that an agent loads skills from. Custom ones are added and removed here. -->
<script lang="ts">
  import { perform } from "@/actions/act";
  import type { SkillSource } from "@/api/bindings";
  import { desktop } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import Button from "@/components/Button.svelte";
  import Dialog from "@/components/Dialog.svelte";
  import type { Closes } from "@/components/dialogs";
  import Refused from "@/components/Refused.svelte";
  import { shortPath } from "@/shell/app.svelte";
  import { dotted, t } from "@/words/words.svelte";
  import { change } from "./skill";

  let { close }: Closes = $props();

  const sources = live("skill_sources", () => null);

  // The dialog closes first, since the toast with its undo would be out of reach behind it.
  function add({ store }: SkillSource) {
    close();
    void perform(() => desktop.addSkillFolder(store));
  }

  function remove({ store }: SkillSource) {
    close();
    void change({ action: "remove_folder", store });
  }
</script>

<Dialog title={t("skills-folders-title")} wide {close}>
  <p class="faint">{t("skills-folders-text")}</p>
  <Refused refusal={sources.refusal} />
  <ul class="card">
    {#each sources.value ?? [] as source (source.store)}
      <li class="inline">
        <div class="grow">
          <p class="cut">{dotted(source.place, source.name)}</p>
          <p class="cut faint small selectable">{shortPath(source.path)}</p>
        </div>
        {#if source.custom}
          <Button
            label={t("skills-remove-folder")}
            data-command="remove-folder"
            onclick={() => remove(source)}
          />
        {:else if source.takes_folders}
          <Button
            label={t("skills-add-folder", { agent: source.owner })}
            data-command="add-folder"
            onclick={() => add(source)}
          />
        {/if}
        <span class="faint small figures count">{t("count-skill", { count: source.count })}</span>
      </li>
    {/each}
  </ul>
</Dialog>

<style>
  ul {
    flex: none;
  }

  li {
    padding: var(--space-2) var(--space-3);
  }

  .count {
    min-width: 64px;
    text-align: end;
  }
</style>
