// Stand-ins for AWS on loopback. moto has no Price List API, no pages of spot prices and no throttling.
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { devNull } from 'node:os';
import { text } from 'node:stream/consumers';
import { atTheEnd } from '../../support/cleanup.ts';
import { eventually, findProgram, freePort, start } from '../../support/programs.ts';

/** Made-up credentials, and no way for the SDK to look for others. */
export const AWS_ENVIRONMENT = {
  AWS_ACCESS_KEY_ID: 'AKIDMADEUP',
  AWS_SECRET_ACCESS_KEY: 'a-made-up-secret',
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
};

/** Inside a `describe`. */
export function useMadeUpCredentials() {
  let earlier;
  const replaceWith = (variables) => {
    for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) delete process.env[name];
    Object.assign(process.env, variables);
  };
  before(() => {
    earlier = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('AWS_')));
    replaceWith(AWS_ENVIRONMENT);
  });
  after(() => replaceWith(earlier));
}

export async function serve(handle) {
  const server = createServer({ keepAliveTimeout: 0 }, handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  atTheEnd(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const product = (instanceType, [vcpu, memory], USD, more) => ({
  product: {
    attributes: {
      ...{ instanceType, vcpu, memory, regionCode: 'eu-west-1', operatingSystem: 'Linux', preInstalledSw: 'NA' },
      ...{ licenseModel: 'No License required', tenancy: 'Shared', capacitystatus: 'Used', marketoption: 'OnDemand' },
      ...more,
    },
  },
  terms: { OnDemand: { 'SKU.TERM': { priceDimensions: { 'SKU.TERM.RATE': { unit: 'Hrs', pricePerUnit: { USD } } } } } },
});

const PRODUCTS = [
  product('c5.large', ['2', '4 GiB'], '0.2000000000'),
  product('m5.large', ['2', '8 GiB'], '0.2400000000'),
  product('m5.large', ['2', '8 GiB'], '0.5000000000', { operatingSystem: 'Windows' }),
  product('m5.large', ['2', '8 GiB'], '0.6000000000', { tenancy: 'Dedicated' }),
  product('r5.large', ['2', '16 GiB'], '0.3200000000'),
  product('p5.48xlarge', ['192', '2,048 GiB'], '98.3200000000', { gpu: '8' }),
  product('p5.48xlarge', ['192', '2,048 GiB'], '0.0000000000', { marketoption: 'CapacityBlock' }),
  product('x9.unsold', ['2', 'NA'], '0.0000000000'),
];

const SPOT_HISTORY = [
  ['eu-west-1b', '0.500000', '2026-01-01T00:00:00.000Z'],
  ['eu-west-1a', '0.080000', '2026-01-02T00:00:00.000Z'],
  ['eu-west-1b', '0.072000', '2026-01-03T00:00:00.000Z'],
].map(
  ([zone, price, time]) =>
    `<item><instanceType>m5.large</instanceType><productDescription>Linux/UNIX</productDescription><spotPrice>${price}</spotPrice>` +
    `<timestamp>${time}</timestamp><availabilityZone>${zone}</availabilityZone></item>`,
);

function pageOf(items, token) {
  const from = Number(token ?? 0);
  return { items: items.slice(from, from + 2), next: from + 2 < items.length ? `${from + 2}` : undefined };
}

function getProducts(body, fault) {
  if (fault) return [400, JSON.stringify({ __type: fault.code, message: fault.message })];
  const { Filters, NextToken } = JSON.parse(body);
  const matching = PRODUCTS.filter(({ product }) =>
    Filters.every(({ Field, Value }) => product.attributes[Field] === Value),
  );
  const { items, next } = pageOf(matching, NextToken);
  return [200, JSON.stringify({ PriceList: items.map((item) => JSON.stringify(item)), NextToken: next })];
}

function describeSpotPrices(body, fault) {
  if (fault) {
    const error = `<Error><Code>${fault.code}</Code><Message>${fault.message}</Message></Error>`;
    return [fault.status ?? 403, `<Response><Errors>${error}</Errors></Response>`];
  }
  const { items, next = '' } = pageOf(SPOT_HISTORY, new URLSearchParams(body).get('NextToken'));
  const content = `<spotPriceHistorySet>${items.join('')}</spotPriceHistorySet><nextToken>${next}</nextToken>`;
  return [200, `<DescribeSpotPriceHistoryResponse>${content}</DescribeSpotPriceHistoryResponse>`];
}

/** Two items to a page. `faultAt` is asked with the number of each call, and may give `{ code, message, status }`. */
export async function startPriceApis() {
  const aws = { calls: [], faultAt: () => undefined };
  aws.url = await serve(async (request, response) => {
    const [, region, service] = /Credential=AKIDMADEUP\/\d+\/([^/]+)\/([^/]+)/.exec(request.headers.authorization);
    const answer = service === 'pricing' ? getProducts : describeSpotPrices;
    const [status, body] = answer(await text(request), aws.faultAt(aws.calls.push(`${service} ${region}`)));
    response.writeHead(status).end(body);
  });
  return aws;
}

export async function startMoto() {
  const port = await freePort();
  const server = start(findProgram('moto_server'), ['--host', '127.0.0.1', '--port', `${port}`], {
    env: { ...AWS_ENVIRONMENT, MOTO_EC2_LOAD_DEFAULT_AMIS: 'false' },
  });
  const url = `http://127.0.0.1:${port}`;
  await eventually(
    () => server.stderr.includes('Running on'),
    () => server.stderr,
  );
  return { url, stop: () => server.stop('SIGKILL') };
}

/** In front of moto's S3: lists two keys at a time, and throttles the second call. */
export async function startSlowS3(target) {
  const s3 = { calls: [] };
  s3.url = await serve((request, response) => {
    const url = new URL(request.url, target);
    if (s3.calls.push(url) === 2) {
      response.writeHead(503).end('<Error><Code>SlowDown</Code><Message>Reduce your request rate.</Message></Error>');
      return;
    }
    if (url.searchParams.has('list-type')) url.searchParams.set('max-keys', '2');
    forward(url, { headers: request.headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    ).end();
  });
  return s3;
}
