import type { Exporter } from '../../../generated/models.ts';
import { exporterConfigText } from '../adapters/jumpstarter/config-files.ts';
import type { IssueFlags } from './member-command.ts';
import { Members } from './members.ts';
import { pairsText } from './output.ts';

export interface ExporterFlags extends IssueFlags {
  driver?: Record<string, string>;
}

export const exporters = new Members<Exporter, ExporterFlags>({
  noun: 'exporter',
  columns: ['Status', 'Enabled', 'Lease', 'Labels'],
  fieldsOf: ({ metadata, spec, status }) => ({
    Status: statusOf(status),
    Detail: status.statusMessage,
    Enabled: spec.enabled === false ? 'no' : 'yes',
    Lease: status.leaseRef?.name,
    Labels: pairsText(metadata.labels),
    'Last seen': status.lastSeen,
  }),
  configText: (identity, { driver }) => exporterConfigText(identity, driver),
  endsWith: ({ spec, status }, name) => (status.exporterRef ?? spec.exporterRef)?.name === name,
});

function statusOf({ exporterStatus = 'Unspecified', conditions }: Exporter['status']): string {
  const trouble = conditions?.find(({ type }) => type === 'Degraded');
  return trouble ? `${exporterStatus} (${trouble.reason})` : exporterStatus;
}
