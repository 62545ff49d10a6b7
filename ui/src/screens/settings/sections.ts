import type { Component } from "svelte";
import { AGENT_SETTINGS } from "@/agents";
import ConversationSettings from "@/conversations/ConversationSettings.svelte";
import { app } from "@/shell/app.svelte";
import Sync from "@/sync/Sync.svelte";
import Agents from "./Agents.svelte";
import Backup from "./Backup.svelte";
import Connect from "./Connect.svelte";
import General from "./General.svelte";
import History from "./History.svelte";
import Homes from "./Homes.svelte";
import Search from "./Search.svelte";
import Stores from "./Stores.svelte";

/** The parts of each tab, in the order of the tabs. A tab's name is the message `settings-<id>`. */
export function sections(): Record<string, Component[]> {
  const ofAgents = Object.entries(AGENT_SETTINGS).filter(([id]) => app.state.agents.includes(id));
  return {
    general: [General],
    agents: [Agents],
    connect: [Connect],
    stores: [Stores, Homes],
    search: [Search, ConversationSettings],
    sync: [Sync],
    backup: [Backup, History],
    ...Object.fromEntries(ofAgents.map(([id, part]) => [id, [part]])),
  };
}
