import type { ReactNode } from 'react';
import { Button } from '../../../kit/index.ts';

interface Props<Row> {
  label: string;
  hint: ReactNode;
  rows: readonly Row[];
  onChange: (rows: Row[]) => void;
  /** For each button that adds a row, its label and the row. */
  blanks: Record<string, Row>;
  fields: (row: Row, change: (change: Partial<Row>) => void, index: number) => ReactNode;
  /** Beside those buttons. */
  children?: ReactNode;
}

/** A list whose entries have several fields each. */
export function Rows<Row>({ label, hint, rows, onChange, blanks, fields, children }: Props<Row>): ReactNode {
  return (
    <fieldset className="field rows">
      <legend>{label}</legend>
      <p className="sub">{hint}</p>
      {rows.map((row, index) => (
        <div key={index} className="entry" role="group" aria-label={`${label}, entry ${index + 1}`}>
          <div className="fields">
            {fields(row, (change) => onChange(rows.with(index, { ...row, ...change })), index)}
          </div>
          <Button variant="quiet" small onClick={() => onChange(rows.toSpliced(index, 1))}>
            Remove
          </Button>
        </div>
      ))}
      <div className="row">
        {Object.entries(blanks).map(([text, blank]) => (
          <Button key={text} small onClick={() => onChange([...rows, blank])}>
            {text}
          </Button>
        ))}
        {children}
      </div>
    </fieldset>
  );
}
