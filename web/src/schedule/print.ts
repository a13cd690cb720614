/** Prints one term, where the browser's own command prints each on a page. */
export function printOnly(term: HTMLElement | null) {
  term?.toggleAttribute('data-printing', true);
  addEventListener('afterprint', () => term?.removeAttribute('data-printing'), { once: true });
  print();
}
