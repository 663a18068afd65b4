// Makes the AWS SDK call through our own client, and so through the proxy and the guards.
import { messageOf } from '../../domain/text.ts';
import { isConnectionLost, isTimeout, type HttpResponse } from './client.ts';
import { DestinationRefused, type Destinations } from './destinations.ts';
import { proxyFor, through } from './proxy.ts';

interface SdkRequest {
  method: string;
  protocol: string;
  hostname: string;
  port?: number;
  path: string;
  query?: Record<string, string | string[] | null>;
  headers: Record<string, string>;
  body?: string | Uint8Array;
}

export interface RequestHandler {
  handle: (
    request: SdkRequest,
    options?: { abortSignal?: unknown },
  ) => Promise<{ response: Omit<HttpResponse, 'status'> & { statusCode: number } }>;
}

/** `longestSilence` is in seconds. There is no limit on the whole, as a cost report is streamed and may be huge. */
export function awsRequestHandler(destinations: Destinations, longestSilence: number): RequestHandler {
  return {
    async handle(request, { abortSignal } = {}) {
      const signal = abortSignal as AbortSignal | undefined;
      const { method, protocol, hostname, port, headers, body } = request;
      const url = new URL(`${protocol}//${hostname}${port ? `:${port}` : ''}`);
      const proxy = proxyFor(url);
      const { status, ...response } = await destinations
        .send({ url, path: pathOf(request), method, headers, body, proxy, longestSilence, signal })
        .catch((error: unknown) => {
          if (signal?.aborted || error instanceof DestinationRefused) throw error;
          const failure = new Error(messageOf(error) + through(proxy), { cause: error });
          // The SDK tries again after an error of this name, and after the causes that Node's own client reports.
          throw isConnectionLost(error) || isTimeout(error)
            ? Object.assign(failure, { name: 'TimeoutError' })
            : failure;
        });
      return { response: { ...response, statusCode: status } };
    },
  };
}

function pathOf({ path, query = {} }: SdkRequest): string {
  const parameters = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().map((value) => (value === null ? [name] : [name, value]).map(encodeURIComponent).join('=')),
  );
  return parameters.length > 0 ? `${path}?${parameters.join('&')}` : path;
}
