import { keepPreviousData } from '@tanstack/react-query';

/** Query options for figures that move during a rush. */
export const live = { refetchInterval: 2000, placeholderData: keepPreviousData };
