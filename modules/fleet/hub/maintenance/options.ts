export interface MaintenanceOptions {
  /** A list of releases. Without it nothing is checked. */
  updateUrl?: URL;
  /** Seconds. */
  updateInterval?: number;
  /** An `oci://` reference or a path. */
  chart?: string;
  /** The Git repository in which Argo CD finds a chart that is a path. */
  chartRepository?: string;
  /** Of the chart that installed this replica. */
  chartVersion?: string;
  imageRegistry?: string;
}
