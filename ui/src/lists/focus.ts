/** Gives the focus to the screen's list, unless something else has it. */
export function returnFocus(): void {
  if (document.activeElement !== document.body) return;
  document.querySelector<HTMLElement>("main [aria-activedescendant]")?.focus({ preventScroll: true });
}
