import type { Service } from '../../../modules/leases/hub/grpc/contract.ts';

export const router: Service<'router'> = {
  stream: {
    allow: 'ticket',
    handle: ({ request: stream, caller, router, signal }) => router.join({ ...caller, stream, signal }),
  },
};
