<script lang="ts">
  import Bell from "@lucide/svelte/icons/bell";
  import BellOff from "@lucide/svelte/icons/bell-off";
  import type { GaugeRow } from "@/api/bindings";
  import Button from "@/components/Button.svelte";
  import Link from "@/components/Link.svelte";
  import Section from "@/components/Section.svelte";
  import { openGauge } from "@/gauges/gauges";
  import Meter from "@/gauges/Meter.svelte";
  import { preferListed } from "@/shell/app.svelte";
  import { dotted, say, t } from "@/words/words.svelte";

  const FIRST = 6;
  const MORE = 50;

  let { gauges, ofOnePlace = false }: { gauges: GaugeRow[]; ofOnePlace?: boolean } = $props();

  let shown = $state(FIRST);

  /** A place's name is enough, unless it has other gauges too. */
  const isNamedByStore = (gauge: GaugeRow) =>
    ofOnePlace || gauges.some((other) => other !== gauge && other.project === gauge.project);

  function titleOf(gauge: GaugeRow): string {
    return isNamedByStore(gauge) ? dotted(!ofOnePlace && gauge.place, gauge.store_name) : say(gauge.place);
  }

  function detailOf(gauge: GaugeRow): string {
    const { store_name, reader, in_use, state } = gauge;
    return dotted(
      !isNamedByStore(gauge) && store_name,
      !say(store_name).includes(reader) && t("overview-read-by", { reader }),
      // The tray does not follow it, which matters only if it is short of room.
      !in_use && state !== "ok" && t("overview-idle"),
    );
  }
</script>

<Section title={t("overview-gauges")}>
  <div class="card">
    {#each gauges.slice(0, shown) as gauge (gauge.id)}
      <div class="gauge">
        <Link data-gauge={gauge.state} onclick={() => openGauge(gauge)}>
          <Meter {gauge} title={titleOf(gauge)} detail={detailOf(gauge)} />
        </Link>
        <span class={["mute", { muted: gauge.muted }]}>
          <Button
            label={t(gauge.muted ? "overview-unmute" : "overview-mute", { place: gauge.place })}
            icon={gauge.muted ? BellOff : Bell}
            look="quiet"
            compact
            onclick={() => preferListed("muted", gauge.id, !gauge.muted)}
          />
        </span>
      </div>
    {/each}
    {#if gauges.length > shown}
      <Link onclick={() => (shown += MORE)}>
        <span class="faint">{t("ui-show-more", { count: gauges.length - shown })}</span>
      </Link>
    {/if}
  </div>
</Section>

<style>
  .gauge {
    position: relative;
  }

  .gauge > :global([data-step]) {
    padding-right: 40px;
  }

  .mute {
    position: absolute;
    top: 6px;
    right: 6px;
    opacity: 0.7;
  }

  .muted,
  .gauge:hover .mute,
  .mute:focus-within {
    opacity: 1;
  }
</style>
