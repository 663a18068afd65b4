// How to reach the metrics store. `report` and `serve` take the same options.
import { isIP } from 'node:net';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { azureSigner, googleSigner } from '../adapters/prometheus/cloud-tokens.ts';
import type { ConnectionOptions, Signer } from '../adapters/prometheus/connection.ts';
import { sigV4Signer } from '../adapters/prometheus/sigv4.ts';
import { awsRegionOf, CLOUD_AUTHS, cloudAuthOf, type CloudAuth } from '../domain/managed-stores.ts';
import { DEFAULT_CLUSTER_LABEL } from '../domain/matchers.ts';
import { HOUR } from '../domain/time.ts';
import {
  commaSeparated,
  durationFrom,
  labelName,
  readFileOption,
  readKeyPair,
  repeated,
  setting,
  urlOption,
  UsageError,
  wholeNumberFrom,
} from './arguments.ts';

export interface StoreFlags {
  prometheusUrl?: string;
  prometheusBearerToken?: string;
  prometheusBearerTokenFile?: string;
  prometheusBasicAuth?: string;
  prometheusAuth?: CloudAuth;
  prometheusSigv4Region?: string;
  prometheusSigv4RoleArn?: string;
  prometheusHeader?: string[];
  prometheusCa?: string;
  prometheusCert?: string;
  prometheusKey?: string;
  prometheusInsecureSkipVerify?: boolean;
  queryApiOnly?: boolean;
  clusterLabel: string;
  timeout: number;
  concurrency: number;
  outboundAllow?: string[];
}

const HEADER = /^([\w!#$%&'*+.^`|~-]+) *[:=] *([ -~]*)$/;

export function storeOptions(): Option[] {
  return [
    setting('--prometheus-url <url>', 'Prometheus, VictoriaMetrics, Thanos or Mimir'),
    setting('--prometheus-bearer-token <token>', 'sign in with a bearer token'),
    setting('--prometheus-bearer-token-file <file>', 'the same, read anew for each query').conflicts(
      'prometheusBearerToken',
    ),
    setting('--prometheus-basic-auth <user:password>', 'sign in with a password').conflicts([
      'prometheusBearerToken',
      'prometheusBearerTokenFile',
    ]),
    setting('--prometheus-auth <cloud>', "sign in with this process's cloud identity; by default the URL tells which")
      .choices(CLOUD_AUTHS)
      .conflicts(['prometheusBearerToken', 'prometheusBearerTokenFile', 'prometheusBasicAuth']),
    setting('--prometheus-sigv4-region <region>', 'where the URL does not name it'),
    setting('--prometheus-sigv4-role-arn <arn>', 'an AWS role to assume first'),
    setting('--prometheus-header <name: value>', 'an extra header, such as X-Scope-OrgID; repeatable').argParser(
      repeated,
    ),
    setting('--prometheus-ca <file>', "the authority that signed the store's certificate"),
    setting('--prometheus-cert <file>', 'a client certificate, for mutual TLS'),
    setting('--prometheus-key <file>', 'the key of that certificate'),
    setting('--prometheus-insecure-skip-verify', "do not check the store's certificate"),
    setting('--cluster-label <label>', 'the label that tells clusters apart')
      .argParser(labelName)
      .default(DEFAULT_CLUSTER_LABEL),
    setting('--timeout <duration>', 'for one query').argParser(durationFrom(0.1, HOUR)).default(30, '30s'),
    setting('--concurrency <queries>', 'how many queries run at once').argParser(wholeNumberFrom(1, 32)).default(4),
    setting('--query-api-only', "never use Prometheus's remote read, which spares its CPU but sends more bytes"),
    setting('--outbound-allow <hosts>', 'call only these hosts, addresses and ranges').argParser(allowList),
  ];
}

export function addStoreOptions(command: Command): void {
  command.optionsGroup('Metrics store:');
  for (const option of storeOptions()) command.addOption(option);
}

export function connectionOf(flags: StoreFlags): ConnectionOptions | undefined {
  const { prometheusUrl, prometheusBasicAuth: basicAuth, prometheusCa } = flags;
  if (prometheusUrl === undefined) return undefined;
  if (basicAuth !== undefined && !basicAuth.includes(':'))
    throw new UsageError('--prometheus-basic-auth must be user:password.');
  const url = urlOption('--prometheus-url', prometheusUrl, ['http:', 'https:'], 'http://localhost:9090');
  const [options, bearerToken] = [queryOptionsOf(flags), bearerTokenOf(flags)];
  const hasOwnCredentials = Boolean(bearerToken ?? basicAuth ?? options.headers?.authorization ?? url.username);
  return {
    ...options,
    url,
    bearerToken,
    basicAuth,
    queryApiOnly: flags.queryApiOnly,
    sign: signerOf(flags.prometheusAuth ?? (hasOwnCredentials ? undefined : cloudAuthOf(url)), url, flags),
    tls: {
      ca: prometheusCa && readFileOption('--prometheus-ca', prometheusCa),
      insecureSkipVerify: flags.prometheusInsecureSkipVerify,
      ...readKeyPair(['--prometheus-cert', '--prometheus-key'], flags.prometheusCert, flags.prometheusKey),
    },
  };
}

/** What holds for a store however it is reached. */
export function queryOptionsOf(flags: StoreFlags): Pick<ConnectionOptions, 'headers' | 'timeout' | 'concurrency'> {
  const { prometheusHeader = [], timeout, concurrency } = flags;
  const headers = Object.fromEntries(prometheusHeader.flatMap((lines) => lines.trim().split(/\r?\n/)).map(header));
  return { headers, timeout, concurrency };
}

function signerOf(auth: CloudAuth | undefined, url: URL, flags: StoreFlags): Signer | undefined {
  const { prometheusSigv4Region: given, prometheusSigv4RoleArn: roleARN } = flags;
  if (auth !== 'sigv4') {
    if (given ?? roleARN) throw new UsageError('The --prometheus-sigv4-* options go with --prometheus-auth sigv4.');
    return auth && { google: googleSigner, azure: azureSigner }[auth](url);
  }
  const region = given ?? awsRegionOf(url);
  if (!region) throw new UsageError('The URL names no AWS region. Give it with --prometheus-sigv4-region.');
  return sigV4Signer({ region, service: 'aps', roleARN });
}

/** Kubernetes replaces a mounted token every hour, so a file is read again whenever it is needed. */
function bearerTokenOf({
  prometheusBearerToken: token,
  prometheusBearerTokenFile: file,
}: StoreFlags): (() => string) | undefined {
  if (token === undefined && file === undefined) return undefined;
  const read = (): string => (token ?? readFileOption('--prometheus-bearer-token-file', file ?? '')).trim();
  if (!/^[!-~]+$/.test(read()))
    throw new UsageError('The bearer token must be one word of ASCII, without "Bearer" in front.');
  return read;
}

function header(text: string): [string, string] {
  const [, name, value] = HEADER.exec(text) ?? [];
  if (name === undefined || value === undefined)
    throw new UsageError('--prometheus-header must be "Name: value", in ASCII.');
  return [name.toLowerCase(), value];
}

function allowList(value: string, earlier?: string[]): string[] {
  const entries = commaSeparated(value, earlier);
  const isValid = (entry: string): boolean => {
    const [, address = '', bits = '0'] = /^\[?([^\]/]*)\]?(?:\/(\d+))?$/.exec(entry) ?? [];
    return isIP(address) ? Number(bits) <= (isIP(address) === 4 ? 32 : 128) : /^(?:\*\.)?[\w.-]+$/.test(entry);
  };
  if (entries.length > 0 && entries.every(isValid)) return entries;
  throw new InvalidArgumentError(
    'Give hosts without scheme or port, such as prometheus.monitoring,*.example.com,10.0.0.0/8.',
  );
}
