export interface PricingOptions {}
