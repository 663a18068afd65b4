export interface TeamsOptions {}
