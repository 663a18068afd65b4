import type { Hub } from '../hub.ts';

/** A path of the hub as a browser sees it, which differs behind a proxy that adds a prefix. */
export function publicPath({ url }: Hub, path: string): string {
  return new URL(url).pathname.replace(/\/$/, '') + path;
}
