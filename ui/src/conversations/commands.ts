import MessageSquareQuote from "@lucide/svelte/icons/message-square-quote";
import MessagesSquare from "@lucide/svelte/icons/messages-square";
import type { ConversationHit, Id, MessageAddress } from "@/api/bindings";
import { call } from "@/api/desktop";
import type { Command } from "@/commands/commands.svelte";
import { show } from "@/components/dialogs";
import { toast } from "@/shell/toasts.svelte";
import { t } from "@/words/words.svelte";
import Conversation from "./Conversation.svelte";
import ConversationSearch from "./ConversationSearch.svelte";

export const OPEN_KEY = "y";

export function openConversation(turn: MessageAddress, sought: string[] = []): Promise<unknown> {
  return show(Conversation, { turn, sought });
}

export function openHit({ turn, snippet }: ConversationHit): Promise<unknown> {
  return openConversation(
    turn,
    snippet.filter(({ hit }) => hit).map(({ text }) => text),
  );
}

function opening(run: Command["run"]): Command {
  return { id: "conversation", label: t("origin-open"), icon: MessageSquareQuote, keys: [OPEN_KEY], run };
}

export function turnCommand(turn: MessageAddress): Command {
  return opening(() => openConversation(turn));
}

/** Opens the conversation that an item came from, at that turn. */
export function conversationCommand(item: Id): Command {
  async function run() {
    const { origin, changed, is_still_reading } = await call("why", item);
    const turn = origin?.turn ?? changed?.turn;
    if (turn) await openConversation(turn);
    else if (is_still_reading) toast({ tone: "done", text: t("origin-still-reading") });
    else toast({ tone: "done", text: t(origin ? "origin-kept" : "origin-unknown") });
  }
  return opening(run);
}

export function searchConversations(text = "", project?: Id): Command {
  const run = () => show(ConversationSearch, { text, project });
  return { id: "search-conversations", label: t("conversations-search"), icon: MessagesSquare, run };
}
