import { isLoopback } from '../../../platform/adapters/outbound/hosts.ts';
import type { HubConfig } from '../config.ts';
import { HOW_TO_MAKE_A_KEY } from '../secrets-key/files.ts';
import { readKeyPair, urlOption, UsageError } from '../../../platform/cli/arguments.ts';
import { connectionOf } from '../../../platform/cli/store-options.ts';
import type { ServeFlags } from './command.ts';
import { grpcConfigOf } from '../../../modules/leases/cli/grpc-flags.ts';
import { readOptions } from './options.ts';
import { storageOf } from './storage.ts';

export async function configOf(flags: ServeFlags, environment: NodeJS.ProcessEnv): Promise<HubConfig> {
  const { listen, secretsKeyFile, clusterLabel, interval, sample = false, outboundAllow = [] } = flags;
  const tls = readKeyPair(['--tls-cert', '--tls-key'], flags.tlsCert, flags.tlsKey);
  if (!tls && !isLoopback(listen.host) && !flags.allowPlainHttp) {
    throw new UsageError(
      `Plain HTTP on ${listen.host} would send tokens over the network unencrypted. ` +
        'Give --tls-cert and --tls-key, or --allow-plain-http if a proxy in front ends TLS.',
    );
  }
  const adminToken = environment.ALLOT_ADMIN_TOKEN?.trim() || undefined;
  if (adminToken && !/^[!-~]+$/.test(adminToken)) throw new UsageError('ALLOT_ADMIN_TOKEN must be one word of ASCII.');
  const prometheus = connectionOf(flags);
  const storage = storageOf(flags);
  if ('url' in storage && secretsKeyFile === undefined) {
    throw new UsageError(
      `--database-url needs --secrets-key-file, with the same key on every replica. ${HOW_TO_MAKE_A_KEY}`,
    );
  }
  return {
    storage,
    secretsKeyFile,
    acceptNewSecretsKey: flags.acceptNewSecretsKey,
    listen,
    tls,
    grpc: grpcConfigOf(flags),
    prometheus,
    clusterLabel,
    sample,
    interval,
    outboundAllow,
    adminToken,
    publicUrl: flags.publicUrl
      ? urlOption('--public-url', flags.publicUrl, ['http:', 'https:'], 'https://allot.example.com')
      : undefined,
    configFile: flags.config,
    options: await readOptions(flags, environment),
  };
}
