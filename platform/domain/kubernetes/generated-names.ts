// CI and workflow engines give every run a new name. What is left without the generated parts names the workload.

/** Kubernetes draws the suffix of `generateName` from characters that spell no word, or hardly any. */
const SUFFIX = /^[bcdfghjklmnpqrstvwxz2456789]{5}$/;
const WORDS = ['https', 'mssql', 'pgsql'];
/** A build number, a date or a time. A shorter number may tell members apart, as in `db-1`. */
const NUMBER = /^\d{3,}$/;
const HASH = /^(?=.*\d)[0-9a-f]{7,}$/;
/** Letters and digits that take turns more often than in a word with a version, such as `postgres16`. */
const TOKEN = /^(?=.{8,}$).*\d[a-z]+\d/;
/** Where a tool ends every name with eight random characters, as GitLab's runner and Airflow do. */
const LAST_TOKEN = /^(?=.{8}$).*(\d[a-z]|[^aeiouy\d]{6})/;
const UUID = /-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const DATE = /-\d{4}-\d\d-\d\d(t\d\d)?(-\d\d){0,3}(?=-|$)/g;

/** It depends on the name alone, so a workload keeps its id however many of its runs are in sight. */
export function withoutGeneratedParts(name: string, { isRun }: { isRun: boolean }): string {
  const [first, ...rest] = name.replace(UUID, '').replace(DATE, '').split('-');
  const isGenerated = (part: string, isLast: boolean): boolean =>
    [NUMBER, HASH, TOKEN].some((pattern) => pattern.test(part)) ||
    (SUFFIX.test(part) && !WORDS.includes(part)) ||
    (isLast && LAST_TOKEN.test(part));
  const kept = rest.filter((part, at) => !isGenerated(part, at === rest.length - 1));
  while (isRun && /^\d+$/.test(kept.at(-1) ?? '')) kept.pop();
  return [first, ...kept].join('-');
}
