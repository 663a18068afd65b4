import { useEffect, useRef, useState, type ReactNode } from 'react';
import { ActionButton, call, download, format } from '../../../kit/index.ts';
import { CSV_HEADER, csvOf } from './csv.ts';
import type { Filters, Sorting } from './view.ts';

const LARGEST_PAGE = 500;

/** Exports every match, not only the page that is shown. */
export function ExportButton({ query }: { query: Filters & Sorting }): ReactNode {
  const [progress, setProgress] = useState<number>();
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);

  const exportAll = async (): Promise<void> => {
    const parts = [CSV_HEADER];
    let token: string | undefined;
    do {
      const page = await call('listWorkloads', { query: { ...query, limit: LARGEST_PAGE, continue: token } });
      if (!isShown.current) return;
      setProgress(Math.min((parts.length * LARGEST_PAGE) / Math.max(page.total, 1), 1));
      parts.push(csvOf(page.items));
      token = page.continue;
    } while (token);
    download('allot-opportunities.csv', parts);
  };

  return (
    <ActionButton refreshes={false} action={() => exportAll().finally(() => setProgress(undefined))}>
      {progress === undefined ? 'Export CSV' : `Exporting, ${format.percent(progress)}`}
    </ActionButton>
  );
}
