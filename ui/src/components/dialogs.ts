import { type Component, flushSync, mount, unmount } from "svelte";
import type { Attachment } from "svelte/attachments";

/** What every dialog is handed: the way to end it, with an answer or without. */
export interface Closes<Answer = never> {
  close: (answer?: Answer) => void;
}

/** Shows a dialog at once, so that the next key is already its own. Resolves when it closes. */
export function show<Props extends object, Answer = never>(
  dialog: Component<Props & Closes<Answer>>,
  props: Props,
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    let open = true;
    const close = (answer?: Answer) => {
      if (!open) return;
      open = false;
      void unmount(shown);
      resolve(answer);
    };
    const shown = mount(dialog, { target: document.body, props: { ...props, close } });
    flushSync();
  });
}

/** Shows a `<dialog>` while it is mounted. A press outside closes it, and the focus and selection go back. */
export const modal: Attachment<HTMLDialogElement> = (dialog) => {
  const before = document.activeElement;
  // A command that is picked from the palette or a menu may act on the selected text.
  const selection = getSelection();
  const selected = selection?.isCollapsed === false ? selection.getRangeAt(0).cloneRange() : undefined;
  dialog.showModal();
  dialog.addEventListener("mousedown", (event) => {
    if (event.target === dialog) dialog.close();
  });
  return () => {
    const unclaimed = document.activeElement === document.body || dialog.contains(document.activeElement);
    if (unclaimed && before instanceof HTMLElement) before.focus({ preventScroll: true });
    if (unclaimed && selected) {
      selection?.removeAllRanges();
      selection?.addRange(selected);
    }
  };
};
