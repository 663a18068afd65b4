import { useState, type ReactNode } from 'react';
import type { RightsizingPolicySpec, TimeWindow } from '../../../../generated/models.ts';
import { valueAt, type FieldPath } from '../../../../modules/rightsizing/domain/policy/fields.ts';
import { Badge, NumberField, SelectField, TextField } from '../../../kit/index.ts';
import { describeValue, GROUPS, SHOWN_PATHS, SPEC_FIELDS, type SpecField } from './catalog.ts';
import { fieldsSetIn, withValue } from './content.ts';
import type { Inherited } from './inherited.ts';
import { WindowsField } from './windows.tsx';

interface Props {
  spec: RightsizingPolicySpec;
  onChange: (spec: RightsizingPolicySpec) => void;
  inherited: Inherited;
}

const FIRST_RATIO = '2';

/** Every field that is inherited. A group starts open if it sets something. */
export function SpecFields(props: Props): ReactNode {
  return GROUPS.map((group) => <Group key={group} group={group} {...props} />);
}

function Group({ group, ...props }: Props & { group: SpecField['group'] }): ReactNode {
  const isOurs = (path: FieldPath): boolean => SPEC_FIELDS[path].group === group;
  const setCount = fieldsSetIn(props.spec).filter(isOurs).length;
  const [startsOpen] = useState(group === GROUPS[0] || setCount > 0);
  const paths = SHOWN_PATHS.filter(isOurs).filter(
    (path) => path !== 'cpu.limitRatio' || props.spec.cpu?.limits === 'ratio',
  );
  return (
    <details className="group" open={startsOpen}>
      <summary>
        {group} {setCount > 0 && <Badge tone="info">{setCount} set</Badge>}
      </summary>
      <div className="fields">
        {paths.map((path) => (
          <SpecInput key={path} path={path} {...props} />
        ))}
      </div>
    </details>
  );
}

function SpecInput({ path, spec, onChange, inherited }: Props & { path: FieldPath }): ReactNode {
  const { label, hint, input } = SPEC_FIELDS[path];
  const value = valueAt(spec, path);
  const below = inherited(path);
  const blank = below === undefined ? 'Inherit' : `Inherit (${below})`;
  const set = (entered: unknown): void => {
    const changed = withValue(spec, path, entered);
    // The hub takes the ratio and its mode only together.
    const ratio = entered === 'ratio' ? FIRST_RATIO : undefined;
    onChange(path === 'cpu.limits' ? withValue(changed, 'cpu.limitRatio', ratio) : changed);
  };
  const field = { label, hint, name: `spec.${path}`, onChange: set };

  switch (input) {
    case 'windows':
      return <WindowsField {...field} inherited={below} value={value as TimeWindow[] | undefined} />;
    case 'number':
      return <NumberField {...field} placeholder={blank} value={value as number | undefined} />;
    case 'text': {
      const whenEmpty = path === 'cpu.limitRatio' ? { required: true } : { placeholder: blank };
      return <TextField {...field} {...whenEmpty} value={value as string | undefined} />;
    }
    default:
      return (
        <SelectField
          {...field}
          options={input.map(describeValue)}
          blank={blank}
          value={value === undefined ? undefined : describeValue(value)}
          onChange={(chosen) => set(input.find((option) => describeValue(option) === chosen))}
        />
      );
  }
}
