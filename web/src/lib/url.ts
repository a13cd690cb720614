// wouter's own hooks decode the URL once before a caller can, which garbles an id or a search with a % in it.
import { navigate, usePathname, useSearch } from 'wouter/use-browser-location';

export const pathTo = (base: string, id: string) => `${base}/${encodeURIComponent(id)}`;

/** The id that ends the page's path. */
export const usePathId = () => decodeURIComponent(usePathname().split('/').at(-1) ?? '');

/** A view's filters and page, kept in the URL. A change of filter returns to the first page. */
export function useUrlState() {
  const params = new URLSearchParams(useSearch());
  const set = (changes: Record<string, string>, replace = true) => {
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries({ page: '', ...changes })) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    const search = next.toString();
    navigate(location.pathname + (search && `?${search}`), { replace });
  };
  return {
    get: (name: string) => params.get(name) ?? '',
    set,
    page: Math.max(0, (parseInt(params.get('page') ?? '') || 1) - 1),
    setPage: (page: number) => {
      set({ page: page ? String(page + 1) : '' }, false);
      scrollTo(0, 0);
    },
  };
}
