import { join } from 'node:path';
import { expect } from 'chai';
import { readOnDemandPrices } from '../../../modules/cost/adapters/aws/on-demand-prices.ts';
import { readSpotPrices } from '../../../modules/cost/adapters/aws/spot-prices.ts';
import { Destinations } from '../../../platform/adapters/outbound/destinations.ts';
import { useEnvironment } from '../../support/environment.ts';
import { startForwardProxy } from '../../support/forward-proxy.ts';
import { serve, startPriceApis, useMadeUpCredentials } from './aws.ts';
import { failureOf, folderWith, NOW } from './fixtures.ts';

describe('prices from AWS', () => {
  useMadeUpCredentials();
  const setEnvironment = useEnvironment();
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

  it('are asked again when the connection breaks', async () => {
    let calls = 0;
    const endpoint = await serve((request, response) =>
      ++calls === 1 ? request.socket.destroy() : response.end('<DescribeSpotPriceHistoryResponse/>'),
    );
    expect(await readSpotPrices('eu-west-1', NOW, { ...access, endpoint })).to.deep.equal([]);
    expect(calls).to.equal(2);
  });

  it('are asked through a proxy, and so is STS for the credentials', async () => {
    const proxy = await startForwardProxy();
    const keys = '<AccessKeyId>AKIDMADEUP</AccessKeyId><SecretAccessKey>s</SecretAccessKey>';
    const result = `<AssumeRoleWithWebIdentityResult><Credentials>${keys}</Credentials></AssumeRoleWithWebIdentityResult>`;
    const sts = await serve((_, response) => response.end(`<Response>${result}</Response>`));
    const [stsUrl, endpoint] = [sts, aws.url].map((url) => url.replace('127.0.0.1', 'aws.test'));
    setEnvironment({
      HTTP_PROXY: proxy.url,
      AWS_ACCESS_KEY_ID: undefined,
      AWS_ROLE_ARN: 'arn:aws:iam::123456789012:role/prices',
      AWS_WEB_IDENTITY_TOKEN_FILE: join(folderWith({ token: 'made-up' }), 'token'),
      AWS_ENDPOINT_URL_STS: stsUrl,
    });
    const destinations = new Destinations(['aws.test'], (_name, _options, answer) => answer(new Error('ENOTFOUND')));
    expect(await readSpotPrices('eu-west-1', NOW, { destinations, endpoint })).to.have.length(1);
    expect(proxy.calls).to.deep.equal([stsUrl, endpoint, endpoint].map((url) => `POST ${url}/`));
  });

  it("are asked at the address that the hub's own look-up gives", async () => {
    const names = [];
    const lookup = (name, _options, answer) => answer(null, [{ address: '127.0.0.1', family: 4 }], names.push(name));
    const endpoint = aws.url.replace('127.0.0.1', 'localhost');
    await readSpotPrices('eu-west-1', NOW, { destinations: new Destinations(['localhost'], lookup), endpoint });
    expect(names).to.include('localhost');
  });
});
