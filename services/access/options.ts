export interface AccessOptions {}
