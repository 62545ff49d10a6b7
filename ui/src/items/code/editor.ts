// CodeMirror, which is large, and so is loaded only by `loader`.
import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdownKeymap, markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { LinkName } from "@/api/bindings";

export interface Setup {
  text: string;
  label: string;
  /** The notes that a wikilink can reach. */
  names: () => LinkName[];
  oninput: (text: string) => void;
}

/** Colouring parses all that lies above the caret, which in a longer text holds up the keys. */
const MOST_PARSED = 200_000;

const COLOURS = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: "var(--bold)" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: tags.link, color: "var(--accent)" },
  { tag: [tags.url, tags.processingInstruction, tags.comment], color: "var(--text-faint)" },
  { tag: [tags.monospace, tags.quote], color: "var(--text-soft)" },
]);

const LOOK = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "var(--size-body) / 21px var(--font-mono)" },
  "&.cm-editor .cm-content": { minHeight: "126px", padding: "var(--space-2) 0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 var(--space-3)" },
  "&.cm-editor .cm-tooltip": {
    maxWidth: "360px",
    overflow: "hidden",
    border: "0",
    borderRadius: "var(--radius)",
    background: "var(--surface-raised)",
    boxShadow: "var(--shadow)",
  },
  "&.cm-editor .cm-tooltip.cm-tooltip-autocomplete > ul > li": {
    padding: "2px var(--space-2)",
    font: "var(--size-body) / 20px var(--font)",
  },
  "&.cm-editor .cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent-wash)",
    color: "var(--text)",
  },
  "&.cm-editor .cm-completionDetail": { color: "var(--text-faint)", fontStyle: "normal" },
});

/** Offers a note by its name or by its title. */
function wikilinks(context: CompletionContext, names: LinkName[]) {
  const typed = context.matchBefore(/\[\[[^[\]|#]*/);
  if (!typed) return null;
  const closing = context.state.sliceDoc(context.pos, context.pos + 2) === "]]" ? "" : "]]";
  const wanted = typed.text.slice(2).toLowerCase();
  const options = names
    .filter(({ name, title }) => `${name} ${title}`.toLowerCase().includes(wanted))
    .map(({ name, title }) => ({
      label: name,
      detail: title === name ? undefined : title,
      apply: name + closing,
    }));
  return { from: typed.from + 2, options, filter: false };
}

export function create(parent: HTMLElement, { text, label, names, oninput }: Setup): EditorView {
  // Ctrl/Cmd+Enter saves.
  const usual = defaultKeymap.filter(({ key }) => key !== "Mod-Enter");
  return new EditorView({
    parent,
    doc: text,
    extensions: [
      history(),
      text.length < MOST_PARSED ? markdownLanguage : [],
      syntaxHighlighting(COLOURS),
      highlightSpecialChars(),
      autocompletion({ override: [(context) => wikilinks(context, names())], icons: false }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...markdownKeymap, ...usual, ...historyKeymap]),
      LOOK,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((change) => change.docChanged && !change.isUserEvent("outside")))
          oninput(state.doc.toString());
      }),
    ],
  });
}
