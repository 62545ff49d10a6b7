<script lang="ts">
  import { offer } from "@/commands/commands.svelte";
  import Header from "@/components/Header.svelte";
  import Page from "@/components/Page.svelte";
  import Segments from "@/components/Segments.svelte";
  import type { ScreenProps } from "@/shell/screen";
  import { t } from "@/words/words.svelte";
  import { sections } from "./sections";

  let { route }: ScreenProps = $props();

  let section = $derived(route.part ?? "general");

  const parts = $derived(sections());
  const tabs = $derived(Object.keys(parts).map((value) => ({ value, label: t(`settings-${value}`) })));

  offer(() =>
    tabs.map(({ value, label }, index) => ({
      id: value,
      label,
      keys: [`${index + 1}`],
      run: () => (section = value),
    })),
  );
</script>

<Header title={t("nav-settings")}>
  <Segments label={t("nav-settings")} options={tabs} value={section} onchange={(to) => (section = to)} />
</Header>
{#key section}
  <Page label={t(`settings-${section}`)}>
    {#each parts[section] ?? [] as Part (Part)}<Part />{/each}
  </Page>
{/key}
