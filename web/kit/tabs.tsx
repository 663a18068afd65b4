import { Activity, useId, type KeyboardEvent, type ReactNode } from 'react';
import { useUrlState } from './url-state.ts';

export interface Tab {
  id: string;
  label: string;
  content: ReactNode;
  /** Stays mounted while another tab is chosen, so that a form keeps what was typed. */
  keepsState?: boolean;
}

/** The choice is kept in the URL, as `tab`. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  const url = useUrlState();
  const prefix = useId();
  const chosen = tabs.find(({ id }) => id === url.get('tab')) ?? tabs[0];
  const choose = (id: string): void => url.set({ tab: id === tabs[0]?.id ? undefined : id });

  const onKeyDown = ({ key }: KeyboardEvent, index: number): void => {
    const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[key];
    const tab = target === undefined ? undefined : tabs.at(target);
    if (!tab) return;
    choose(tab.id);
    document.getElementById(prefix + tab.id)?.focus();
  };

  return (
    <>
      <div className="tabs" role="tablist" aria-label={label}>
        {tabs.map((tab, index) => (
          <button
            key={tab.id}
            id={prefix + tab.id}
            type="button"
            role="tab"
            aria-selected={tab === chosen}
            tabIndex={tab === chosen ? 0 : -1}
            onClick={() => choose(tab.id)}
            onKeyDown={(event) => onKeyDown(event, index)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      {tabs
        .filter((tab) => tab === chosen || tab.keepsState)
        .map((tab) => (
          <Activity key={tab.id} mode={tab === chosen ? 'visible' : 'hidden'}>
            <div className="stack" role="tabpanel" aria-labelledby={prefix + tab.id}>
              {tab.content}
            </div>
          </Activity>
        ))}
    </>
  );
}
