import type { SpotPrice } from '@aws-sdk/client-ec2';
import { calling, clientConfig, type AwsAccess } from '../../../../platform/adapters/aws.ts';
import { groupBy, maxBy } from '../../../../platform/domain/collections.ts';
import { toDate } from '../../../../platform/domain/time.ts';
import type { Offer } from '../../domain/pricing/offers.ts';

/** The price that holds at `now`, for each instance type and zone of a region. */
export async function readSpotPrices(region: string, now: number, access: AwsAccess): Promise<Offer[]> {
  const { EC2Client, paginateDescribeSpotPriceHistory } = await import('./ec2.bundle.ts');
  const client = new EC2Client(await clientConfig(access, region));
  const history: SpotPrice[] = [];
  await calling('ec2:DescribeSpotPriceHistory', access, async () => {
    const paging = { client, pageSize: 1000, stopOnSameToken: true };
    // A history also holds the last change before its start.
    const request = { ProductDescriptions: ['Linux/UNIX', 'Linux/UNIX (Amazon VPC)'], StartTime: toDate(now) };
    for await (const page of paginateDescribeSpotPriceHistory(paging, request, { abortSignal: access.signal })) {
      history.push(...(page.SpotPriceHistory ?? []).filter(({ SpotPrice }) => Number(SpotPrice) > 0));
    }
  }).finally(() => {
    client.destroy();
  });
  return [...groupBy(history, ({ InstanceType }) => InstanceType ?? '')].map(([instanceType, ofType]) => ({
    region,
    instanceType,
    spotByZone: [...groupBy(ofType, ({ AvailabilityZone = '' }) => AvailabilityZone)].map(([zone, changes]) => [
      zone,
      Number(maxBy(changes, ({ Timestamp }) => Timestamp?.getTime() ?? 0)?.SpotPrice),
    ]),
  }));
}
