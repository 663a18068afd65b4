import type { Service } from './contract.ts';

export const router: Service<'router'> = {
  stream: {
    allow: 'ticket',
    handle: ({ request: stream, caller, router, signal }) => router.join({ ...caller, stream, signal }),
  },
};
