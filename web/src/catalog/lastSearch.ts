import { useEffect } from 'react';
import { useSearch } from 'wouter/use-browser-location';

const storageKey = 'registrar.search';

/** The catalog as this tab last had it. */
export function catalogPath() {
  const search = sessionStorage.getItem(storageKey);
  return search ? `/${search}` : '/';
}

export function useRememberedSearch() {
  const search = useSearch();
  useEffect(() => {
    // The address changes a moment before the page that it leaves is gone.
    if (location.pathname === '/') sessionStorage.setItem(storageKey, location.search);
  }, [search]);
}
