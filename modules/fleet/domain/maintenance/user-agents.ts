const PRICING_SERVICE = /^kerf-pricing\/([\w.+-]{1,64})(?: \(([\w.-]{1,253})\))?/;

export function hubUserAgent(version: string): string {
  return `kerf-hub/${version}`;
}

export function pricingServiceOf(userAgent = ''): { version: string; instance: string } | undefined {
  const [, version, instance = ''] = PRICING_SERVICE.exec(userAgent) ?? [];
  return version === undefined ? undefined : { version, instance };
}
