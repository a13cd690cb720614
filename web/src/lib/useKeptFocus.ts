import { useEffect } from 'react';

const landings = 'li, section, form, dialog, main';

/**
 * A control that goes, as a dropped course's button does, would leave the keyboard at the top of the page and a screen
 * reader nowhere. This hands the focus to the nearest row or section that is left.
 */
export function useKeptFocus() {
  useEffect(() => {
    let focused: HTMLElement | undefined;
    let around: HTMLElement[] = [];
    const note = (event: FocusEvent) => {
      const path = event.composedPath().filter((node) => node instanceof HTMLElement);
      focused = path[0];
      around = path.filter((node) => node.matches(landings));
    };
    const observer = new MutationObserver(() => {
      if (!focused || focused.isConnected || document.activeElement !== document.body) return;
      focused = undefined;
      const landing = around.find((node) => node.isConnected) ?? document.querySelector('main');
      if (landing && !landing.hasAttribute('tabindex')) landing.tabIndex = -1;
      landing?.focus({ preventScroll: true });
    });
    document.addEventListener('focusin', note);
    observer.observe(document.body, { childList: true, subtree: true });
    return () => {
      document.removeEventListener('focusin', note);
      observer.disconnect();
    };
  }, []);
}
