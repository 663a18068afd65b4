import { Mode, type AdminPolicy, type RightsizingPolicySpec } from '../../../../generated/models.ts';
import { MODES } from '../../../../modules/rightsizing/domain/explaining/policy.ts';
import { useApi, useIsAdmin, type Options } from '../../../kit/index.ts';

/** Without the selector and the priority, which the hub sets and refuses to be sent. */
export function ownSpecOf(override: AdminPolicy | undefined): RightsizingPolicySpec {
  return { ...override?.spec, selector: undefined, priority: undefined };
}

/** Only an admin may set auto-patch in a prod cluster. A mode that is set already is listed all the same. */
export function useModeOptions(clusters: readonly string[], current: (Mode | undefined)[] = []): Options<Mode> {
  const isAdmin = useIsAdmin();
  const reachesProd = useApi('listClusters').data?.items.some(
    ({ name, environment }) => environment === 'prod' && clusters.includes(name),
  );
  return Mode.filter((mode) => mode !== 'auto-patch' || isAdmin || !reachesProd || current.includes(mode)).map(
    (value) => ({ value, label: `${value}: ${MODES[value]}` }),
  );
}
