<script lang="ts">
  import FolderPlus from "@lucide/svelte/icons/folder-plus";
  import type { HomeRow } from "@/api/bindings";
  import { call, desktop } from "@/api/desktop";
  import { live } from "@/api/live.svelte";
  import { inTurn } from "@/api/work.svelte";
  import Badge from "@/components/Badge.svelte";
  import Button from "@/components/Button.svelte";
  import { show } from "@/components/dialogs";
  import Refused from "@/components/Refused.svelte";
  import Section from "@/components/Section.svelte";
  import Setting from "@/components/Setting.svelte";
  import AddHome from "@/transfer/AddHome.svelte";
  import { ago } from "@/words/time";
  import { dotted, t } from "@/words/words.svelte";

  /** A check that finds no change tells the page nothing, so its time is asked for. */
  const EVERY_MS = 5000;

  const homes = live("homes", () => null);
  let rows = $derived<HomeRow[]>(homes.value ?? []);

  $effect(() => {
    const timer = setInterval(async () => (rows = await call("homes", null)), EVERY_MS);
    return () => clearInterval(timer);
  });

  async function add() {
    const picked = await desktop.pickPath("home");
    if (picked) await show(AddHome, { picked });
  }
</script>

<Refused refusal={homes.refusal} />
<Section title={t("homes-title")}>
  <div class="card">
    {#each rows as { name, folder, elsewhere, online, checked, stores } (name)}
      <Setting
        {name}
        text={dotted(
          t(elsewhere ? "home-elsewhere" : "home-here"),
          t("homes-stores", { count: stores }),
          checked && t("homes-checked", { time: ago(checked) }),
        )}
        path={folder}
      >
        <Badge tone={online ? "good" : "warn"} label={t(online ? "home-online" : "home-offline")} />
        <Button
          label={t("settings-remove")}
          look="quiet"
          onclick={() => inTurn(() => call("remove_home", name))}
        />
      </Setting>
    {/each}
    <Setting text={t("homes-text")}>
      <Button label={t("homes-add")} icon={FolderPlus} onclick={add} />
    </Setting>
  </div>
</Section>
