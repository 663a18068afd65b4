/** The path that a proxy puts before the hub's own, usually none. Every script lies one folder below it. */
export const ROOT = new URL(import.meta.url).pathname.split('/').slice(0, -2).join('/');
