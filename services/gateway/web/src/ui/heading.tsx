import type { ComponentChildren } from "preact";

function takeFocus(heading: HTMLElement | null): void {
  if (!document.activeElement?.closest("input, dialog")) heading?.focus({ preventScroll: true });
}

/** A screen's title. It takes the focus, so that keyboards and screen readers start from the new screen. */
export function Heading({ children }: { children: ComponentChildren }) {
  return (
    <h1 tabIndex={-1} ref={takeFocus}>
      {children}
    </h1>
  );
}
