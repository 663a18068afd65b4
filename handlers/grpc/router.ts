import type { Service } from './contract.ts';

export const router: Service<'router'> = {
  stream: {
    allow: 'ticket',
    handle: ({ request: frames, caller, router, signal, fail }) => router.join({ ...caller, frames, signal, fail }),
  },
};
