export interface SavingsOptions {}
