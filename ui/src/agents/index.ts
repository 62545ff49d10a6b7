// The parts of the page that exist for one agent only are in the folders beside this file.

import type { Component } from "svelte";
import Dsh from "./dsh/Dsh.svelte";

/** Further tabs of Settings, by the id of the agent that each is for. A tab's name is the message `settings-<id>`. */
export const AGENT_SETTINGS: Record<string, Component> = { dsh: Dsh };
