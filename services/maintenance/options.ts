export interface MaintenanceOptions {}
