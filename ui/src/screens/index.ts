import HeartPulse from "@lucide/svelte/icons/heart-pulse";
import CalendarHeart from "@lucide/svelte/icons/calendar-heart";
import Eye from "@lucide/svelte/icons/eye";
import Gauge from "@lucide/svelte/icons/gauge";
import History from "@lucide/svelte/icons/history";
import Inbox from "@lucide/svelte/icons/inbox";
import LayoutDashboard from "@lucide/svelte/icons/layout-dashboard";
import LibraryBig from "@lucide/svelte/icons/library-big";
import ListTodo from "@lucide/svelte/icons/list-todo";
import Network from "@lucide/svelte/icons/network";
import NotebookPen from "@lucide/svelte/icons/notebook-pen";
import Settings from "@lucide/svelte/icons/settings";
import Stethoscope from "@lucide/svelte/icons/stethoscope";
import Wrench from "@lucide/svelte/icons/wrench";
import { COMPANION_AGENT } from "@/agents/ids";
import type { Screen } from "@/shell/screen";
import { doubtCount, issueCount } from "./counts.svelte";
import Overview from "./overview/Overview.svelte";

/** In the order of the sidebar. Only the first is part of the start-up bundle. */
// prettier-ignore
export const SCREENS: Screen[] = [
  { id: "overview", listed: "top", keys: "g o", icon: LayoutDashboard, load: async () => ({ default: Overview }) },
  { id: "inbox", listed: "top", keys: "g i", icon: Inbox, load: () => import("./inbox/Inbox.svelte"), count: (state) => state.waiting.total, daily: true },
  { id: "checkup", listed: "top", keys: "g c", icon: Stethoscope, load: () => import("./checkup/Checkup.svelte"), count: doubtCount },
  { id: "library", listed: "top", keys: "g l", icon: LibraryBig, load: () => import("./library/Library.svelte"), daily: true },
  { id: "todos", listed: "below", keys: "g t", icon: ListTodo, load: () => import("./todos/Todos.svelte"), count: (state) => state.due, needs: "todo" },
  { id: "skills", listed: "below", keys: "g s", icon: Wrench, load: () => import("./skills/Skills.svelte"), needs: "skill" },
  { id: "graph", listed: "below", keys: "g g", icon: Network, load: () => import("./graph/Graph.svelte"), needs: "entity" },
  { id: "scratch", listed: "below", keys: "g p", icon: NotebookPen, load: () => import("./scratch/Scratch.svelte"), needs: "scratch" },
  { id: "health", listed: "below", keys: "g h", icon: HeartPulse, load: () => import("./health/Health.svelte"), count: issueCount },
  { id: "context", keys: "g v", icon: Eye, load: () => import("./context/Context.svelte") },
  { id: "activity", listed: "below", keys: "g a", icon: History, load: () => import("./activity/Activity.svelte"), count: (state) => state.unseen },
  { id: "budget", keys: "g b", icon: Gauge, load: () => import("./budget/Budget.svelte") },
  { id: "companion", keys: "g m", icon: CalendarHeart, load: () => import("@/agents/companion/Companion.svelte"), agent: COMPANION_AGENT },
  { id: "settings", listed: "foot", keys: "mod+,", icon: Settings, load: () => import("./settings/Settings.svelte") },
];
