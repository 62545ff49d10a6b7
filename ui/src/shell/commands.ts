// The commands that every screen has.
import ArrowLeft from "@lucide/svelte/icons/arrow-left";
import Keyboard from "@lucide/svelte/icons/keyboard";
import Search from "@lucide/svelte/icons/search";
import SunMoon from "@lucide/svelte/icons/sun-moon";
import Undo2 from "@lucide/svelte/icons/undo-2";
import { undo } from "@/actions/act";
import { addPlace } from "@/actions/places";
import { type Command, offered } from "@/commands/commands.svelte";
import { show } from "@/components/dialogs";
import { searchConversations } from "@/conversations/commands";
import { forgetText } from "@/items/commands";
import { SCREENS } from "@/screens";
import { backUp, importBackup } from "@/transfer/commands";
import Palette from "@/search/Palette.svelte";
import { dotted, t } from "@/words/words.svelte";
import { app, prefer, THEMES } from "./app.svelte";
import KeyList from "./KeyList.svelte";
import { iconOf, placeOf, placeRows, showPlace } from "./places.svelte";
import { go, goBack } from "./router.svelte";
import { isTucked } from "./screen";
import { zooming } from "./zoom";

async function palette(): Promise<void> {
  const run = await show(Palette, { commands: offered().filter((command) => !command.unlisted) });
  await run?.();
}

export function search(): Command {
  const keys = ["mod+k", "/"];
  return { id: "search", label: t("nav-search"), icon: Search, keys, run: palette, unlisted: true };
}

export function keyList(): Command {
  return { id: "keys", label: t("key-title"), icon: Keyboard, keys: ["?"], run: () => show(KeyList, {}) };
}

export function everywhere(): Command[] {
  const screens = SCREENS.map((screen) => ({
    id: `go-${screen.id}`,
    label: t(`nav-${screen.id}`),
    icon: screen.icon,
    keys: [screen.keys],
    run: () => go({ screen: screen.id }),
    unlisted: isTucked(screen),
  }));
  const places = placeRows()
    .filter((row) => row.in_sidebar)
    .map((row) => ({
      id: `go-${placeOf(row)}`,
      label: dotted(t("nav-library"), row.name),
      icon: iconOf(row),
      run: () => showPlace(row),
    }));
  const themes = THEMES.filter((theme) => theme !== app.preferences.theme).map((theme) => ({
    id: `theme-${theme}`,
    label: t("palette-theme", { theme: t(`settings-theme-${theme}`) }),
    icon: SunMoon,
    run: () => prefer({ theme }),
  }));
  const general: Command[] = [
    search(),
    { id: "undo", label: t("ui-undo"), icon: Undo2, keys: ["u", "mod+z"], run: () => undo() },
    { id: "back", label: t("ui-back"), icon: ArrowLeft, keys: ["alt+arrowleft", "mod+["], run: goBack },
    keyList(),
    ...zooming(),
    addPlace("folder"),
    addPlace("file"),
    backUp(),
    importBackup(),
    forgetText(),
    searchConversations(),
    ...themes,
  ];
  return [
    ...[...screens, ...places].map((command) => ({ ...command, group: "go" as const })),
    ...general.map((command) => ({ ...command, group: "general" as const })),
  ];
}
