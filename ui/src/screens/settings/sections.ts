import type { Component } from "svelte";
import { AGENT_SETTINGS } from "@/agents";
import Sync from "@/sync/Sync.svelte";
import Agents from "./Agents.svelte";
import Backup from "./Backup.svelte";
import Connect from "./Connect.svelte";
import General from "./General.svelte";
import History from "./History.svelte";
import Homes from "./Homes.svelte";
import Search from "./Search.svelte";
import Stores from "./Stores.svelte";

/** In the order of the tabs. A section's name is the message `settings-<id>`. */
export const SECTIONS: Record<string, Component> = {
  general: General,
  agents: Agents,
  ...AGENT_SETTINGS,
  stores: Stores,
  history: History,
  connect: Connect,
  homes: Homes,
  backup: Backup,
  sync: Sync,
  search: Search,
};
