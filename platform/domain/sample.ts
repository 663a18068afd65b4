/** What the audit log gives as the reason for everything that the sample creates. */
export const SAMPLE_REASON = 'Started with --sample';

export const DAYS_OF_HISTORY = 30;
