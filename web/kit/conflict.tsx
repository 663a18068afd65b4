import { useEffect, useId, useRef, type ReactNode } from 'react';
import { changesBetween, print } from './changes.ts';
import { Diff } from './diff.tsx';
import type { Conflict, Editing } from './edit.ts';
import { isSameValue } from './merge.ts';

const SIDES = [
  { side: 'theirs', label: 'Keep theirs' },
  { side: 'mine', label: 'Use mine' },
] as const;

/** Shows what someone else has saved meanwhile, and asks about each field that both changed. */
export function ConflictNotice({ conflict, choose }: { conflict: Conflict } & Pick<Editing, 'choose'>): ReactNode {
  const { before, after, clashes } = conflict;
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    element.current?.scrollIntoView({ block: 'center' });
  }, [after]);
  const isShown = changesBetween(before, after).length > 0;
  return (
    <div ref={element} className="notice warn" role="alert">
      <div className="stack">
        <p>
          Someone else changed this meanwhile, so nothing was saved.{' '}
          {isShown ? 'Check their change, then' : 'This form does not show what they changed. To go ahead,'} send it
          again.
          {conflict.isMerged && ' Only what you edited will change.'}
        </p>
        {isShown && <Diff label="Their change" before={before} after={after} />}
        {clashes.map((clash, index) => (
          <fieldset key={JSON.stringify(clash.path)} className="field">
            <legend>You both changed {clash.path.join('.')}</legend>
            {SIDES.map(({ side, label }) => (
              <label key={side} className="check anywhere">
                <input
                  type="radio"
                  name={`${id}-${index}`}
                  checked={clash.chosen === side}
                  onChange={() => choose(clash.path, side)}
                />
                {label}: {isSameValue(clash[side], undefined) ? 'not set' : print(clash[side])}
              </label>
            ))}
          </fieldset>
        ))}
      </div>
    </div>
  );
}
