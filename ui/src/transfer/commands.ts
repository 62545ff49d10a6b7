// Backing up, importing and re-attaching. Their dialogs are loaded when they are wanted.
import ArchiveRestore from "@lucide/svelte/icons/archive-restore";
import FolderSymlink from "@lucide/svelte/icons/folder-symlink";
import HardDriveDownload from "@lucide/svelte/icons/hard-drive-download";
import type { Id, Project } from "@/api/bindings";
import { call, desktop } from "@/api/desktop";
import type { Command } from "@/commands/commands.svelte";
import { show } from "@/components/dialogs";
import { t } from "@/words/words.svelte";

export function backUp(): Command {
  const run = async () => {
    const file = await desktop.pickPath("backup");
    if (file) await show((await import("./BackUp.svelte")).default, { file: file.id });
  };
  return { id: "back-up", label: t("backup-button"), icon: HardDriveDownload, run };
}

export function importBackup(): Command {
  const run = async () => {
    const file = await desktop.pickPath("import");
    if (!file) return;
    await show((await import("./Import.svelte")).default, { file: file.id });
    await call("close_backup", null);
  };
  return { id: "import-backup", label: t("import-button"), icon: ArchiveRestore, run };
}

async function ask(project: Project): Promise<void> {
  await show((await import("./Reattach.svelte")).default, { project });
}

export function reattach(project: Project): Command {
  return { id: "reattach", label: t("reattach-button"), icon: FolderSymlink, run: () => ask(project) };
}

/** The same, for the project that a store belongs to. */
export function reattachStore(store: Id): Command {
  const run = async () => {
    const places = await call("places", null);
    const project = places.find(({ stores }) => stores.some(({ id }) => id === store))?.project;
    if (project) await ask(project);
  };
  return { id: "reattach", label: t("reattach-button"), icon: FolderSymlink, keys: ["m"], run };
}
