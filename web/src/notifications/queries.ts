import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { api, call } from '../api/client';
import { refresh } from '../api/queryClient';
import { toast } from '../ui/Toasts';

export const useNotifications = (userId: string, page: number) =>
  useQuery({
    queryKey: ['notifications', userId, page],
    queryFn: () =>
      call(api.GET('/api/v1/users/{userId}/notifications', { params: { path: { userId }, query: { page } } })),
    placeholderData: keepPreviousData,
  });

export const useMarkRead = (userId: string) =>
  useMutation({
    mutationFn: (body: { ids: number[] } | { all: true }) =>
      call(api.POST('/api/v1/users/{userId}/notifications/read', { params: { path: { userId } }, body })),
    onSuccess: () => refresh('notifications'),
    onError: (error) => toast(`${error.message}.`),
  });
