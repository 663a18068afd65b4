import { expect } from 'chai';
import { readOnDemandPrices } from '../../../modules/cost/adapters/aws/on-demand-prices.ts';
import { readSpotPrices } from '../../../modules/cost/adapters/aws/spot-prices.ts';
import { Destinations } from '../../../platform/adapters/outbound/destinations.ts';
import { startPriceApis, useMadeUpCredentials } from './aws.ts';
import { failureOf, NOW } from './fixtures.ts';

describe('prices from AWS', () => {
  useMadeUpCredentials();
  let aws;
  let access;
  beforeEach(async () => {
    aws = await startPriceApis();
    access = { destinations: new Destinations(['127.0.0.1']), endpoint: aws.url };
  });

  it('are those of plain Linux on demand, from every page, through throttling', async () => {
    aws.faultAt = (call) => call === 2 && { code: 'ThrottlingException', message: 'Rate exceeded' };
    const offers = await readOnDemandPrices('eu-west-1', access);
    expect(offers.map(({ instanceType, onDemand }) => `${instanceType} ${onDemand}`)).to.deep.equal([
      'c5.large 0.2',
      'm5.large 0.24',
      'r5.large 0.32',
      'p5.48xlarge 98.32',
    ]);
    expect(offers[3]).to.include({ vcpu: 192, memoryGiB: 2048, gpus: 8 });
    expect(aws.calls).to.deep.equal(Array(3 + 1).fill('pricing us-east-1'));
  });

  it("are each zone's latest on the spot market, from every page, through throttling", async () => {
    aws.faultAt = (call) =>
      call === 2 && { status: 503, code: 'RequestLimitExceeded', message: 'Request limit exceeded.' };
    const [offer] = await readSpotPrices('eu-west-1', NOW, access);
    expect(Object.fromEntries(offer.spotByZone)).to.deep.equal({ 'eu-west-1a': 0.08, 'eu-west-1b': 0.072 });
    expect(aws.calls).to.deep.equal(Array(2 + 1).fill('ec2 eu-west-1'));
  });

  it('fail as a whole when a later page is denied, and name the permission', async () => {
    aws.faultAt = (call) => call === 2 && { code: 'AccessDeniedException', message: 'Not authorized.' };
    expect(await failureOf(readOnDemandPrices('eu-west-1', access))).to.include(
      'Not authorized. Allow pricing:GetProducts',
    );
  });

  it('do not repeat an answer that quotes the request', async () => {
    aws.faultAt = () => ({ code: 'InvalidSignatureException', message: 'x-amz-security-token:a-session-token' });
    const message = await failureOf(readOnDemandPrices('eu-west-1', access));
    expect(message).to.include('the credentials were refused').and.not.include('a-session-token');
  });

  it('fail for a region that has none', async () => {
    expect(await failureOf(readOnDemandPrices('cn-north-1', access))).to.include(
      'no on-demand prices in USD for cn-north-1',
    );
  });

  it('are not asked of a host that is not allowed', async () => {
    const refusing = { ...access, destinations: new Destinations(['localhost']) };
    expect(await failureOf(readOnDemandPrices('eu-west-1', refusing))).to.include('--outbound-allow');
    expect(await failureOf(readSpotPrices('eu-west-1', NOW, refusing))).to.include('--outbound-allow');
    expect(aws.calls).to.deep.equal([]);
  });

  it("are asked at the address that the hub's own look-up gives", async () => {
    const names = [];
    const lookup = (name, _options, answer) => answer(null, [{ address: '127.0.0.1', family: 4 }], names.push(name));
    const endpoint = aws.url.replace('127.0.0.1', 'localhost');
    await readSpotPrices('eu-west-1', NOW, { destinations: new Destinations(['localhost'], lookup), endpoint });
    expect(names).to.include('localhost');
  });
});
