export const DEFAULT_OWNER_LABEL = 'team';

export interface TeamsOptions {
  /** The label whose value names the team of a workload or of a namespace. */
  ownerLabel?: string;
}
