import { isLoopback } from '../../../platform/adapters/outbound/hosts.ts';
import { readFileOption, readKeyPair, urlOption, UsageError } from '../../../platform/cli/arguments.ts';
import { MODULES, type ModuleOptions } from '../assembly.ts';
import { SHORTEST_TOKEN } from '../config-file/shape.ts';
import type { HubConfig } from '../config.ts';
import { HOW_TO_MAKE_A_KEY } from '../secrets-key/key.ts';
import { storageOf, type StorageFlags } from '../storage-flags.ts';

/** Beside those of the modules. */
export interface ServeFlags
  extends
    StorageFlags,
    Pick<HubConfig, 'secretsKeyFile' | 'acceptNewSecretsKey' | 'listen' | 'auditRetention' | 'metricsTokenFile'> {
  config?: string;
  tlsCert?: string;
  tlsKey?: string;
  allowPlainHttp?: boolean;
  publicUrl?: string;
  outboundAllow?: string[];
  logLevel: string;
}

export async function configOf(flags: ServeFlags, environment: NodeJS.ProcessEnv): Promise<HubConfig> {
  const { listen, secretsKeyFile, auditRetention, metricsTokenFile, sample = false, outboundAllow = [] } = flags;
  const tls = readKeyPair(['--tls-cert', '--tls-key'], flags.tlsCert, flags.tlsKey);
  if (!tls && !isLoopback(listen.host) && !flags.allowPlainHttp) {
    throw new UsageError(
      `Plain HTTP on ${listen.host} would send tokens over the network unencrypted. ` +
        'Give --tls-cert and --tls-key, or --allow-plain-http if a proxy in front ends TLS.',
    );
  }
  if (metricsTokenFile !== undefined) requireToken(readFileOption('--metrics-token-file', metricsTokenFile).trim());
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
    sample,
    auditRetention,
    metricsTokenFile,
    outboundAllow,
    publicUrl: flags.publicUrl
      ? urlOption('--public-url', flags.publicUrl, ['http:', 'https:'], 'https://allot.example.com')
      : undefined,
    configFile: flags.config,
    options: await readOptions(flags, environment),
  };
}

async function readOptions(flags: ServeFlags, environment: NodeJS.ProcessEnv): Promise<ModuleOptions> {
  const options: Record<string, object> = {};
  for (const [name, module] of MODULES) {
    // Commander has parsed each group's flags into this one object.
    for (const group of module.flags ?? [])
      options[name] = { ...options[name], ...(await group.read(flags as never, environment)) };
  }
  return options;
}

function requireToken(token: string): void {
  if (token.length >= SHORTEST_TOKEN && /^[!-~]+$/.test(token)) return;
  throw new UsageError(
    `--metrics-token-file must hold ${SHORTEST_TOKEN} or more characters without spaces, as from: openssl rand -hex 32`,
  );
}
