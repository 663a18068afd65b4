import { calling, clientConfig, type AwsAccess } from '../../../../platform/adapters/aws.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import type { Offer } from '../../domain/pricing/offers.ts';

/** The Price List API is served from few regions, and each knows the prices of all. */
const API_REGION = 'us-east-1';

/** Together these leave one product for each instance type. */
const PLAIN_LINUX = {
  operatingSystem: 'Linux',
  preInstalledSw: 'NA',
  licenseModel: 'No License required',
  tenancy: 'Shared',
  capacitystatus: 'Used',
  marketoption: 'OnDemand',
};

interface Product {
  product?: { attributes?: Record<string, string | undefined> };
  terms?: {
    OnDemand?: Record<string, { priceDimensions?: Record<string, { unit?: string; pricePerUnit?: { USD?: string } }> }>;
  };
}

/** The whole region, so that a new type of node needs no call, and its price can be split by its siblings'. */
export async function readOnDemandPrices(region: string, access: AwsAccess): Promise<Offer[]> {
  const { paginateGetProducts, PricingClient } = await import('@aws-sdk/client-pricing');
  const client = new PricingClient(await clientConfig(access, API_REGION));
  const Filters = Object.entries({ ...PLAIN_LINUX, regionCode: region }).map(([Field, Value]) => ({
    Type: 'TERM_MATCH' as const,
    Field,
    Value,
  }));
  const offers: Offer[] = [];
  await calling('pricing:GetProducts', access, async () => {
    const paging = { client, pageSize: 100, stopOnSameToken: true };
    const request = { ServiceCode: 'AmazonEC2', Filters };
    for await (const page of paginateGetProducts(paging, request, { abortSignal: access.signal })) {
      const products = (page.PriceList ?? []) as string[];
      offers.push(...products.flatMap((json) => toOffer(JSON.parse(json) as Product, region) ?? []));
    }
  }).finally(() => {
    client.destroy();
  });
  if (offers.length > 0) return offers;
  throw new SourceError(`AWS lists no on-demand prices in USD for ${region}. Give them in a price file.`);
}

function toOffer({ product, terms }: Product, region: string): Offer | undefined {
  const { instanceType, vcpu, memory, gpu } = product?.attributes ?? {};
  const onDemand = Object.values(terms?.OnDemand ?? {})
    .flatMap(({ priceDimensions = {} }) => Object.values(priceDimensions))
    .filter(({ unit }) => unit === 'Hrs')
    .map(({ pricePerUnit }) => amountIn(pricePerUnit?.USD))
    .find(Boolean);
  if (!instanceType || !onDemand) return undefined;
  return { region, instanceType, onDemand, vcpu: amountIn(vcpu), memoryGiB: amountIn(memory), gpus: amountIn(gpu) };
}

/** Such as `1,952 GiB`, or `NA`. */
function amountIn(text = ''): number | undefined {
  const amount = Number.parseFloat(text.replaceAll(',', ''));
  return amount > 0 ? amount : undefined;
}
