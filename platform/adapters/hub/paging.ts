export const PAGE_SIZE = 500;

export async function allPages<T>(
  read: (page: { limit: number; continue?: string }) => Promise<{ items: T[]; continue?: string }>,
): Promise<T[]> {
  const items: T[] = [];
  let next: string | undefined;
  do {
    const page = await read({ limit: PAGE_SIZE, continue: next });
    items.push(...page.items);
    next = page.continue;
  } while (next);
  return items;
}
