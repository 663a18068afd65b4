import type { Command } from 'commander';
import { DAY, MINUTE } from '../../../platform/domain/time.ts';
import type { HubConfig } from '../config.ts';
import { address, durationFrom, logLevelSetting, setting } from '../../../platform/cli/arguments.ts';
import { addStoreOptions, type StoreFlags } from '../../../platform/cli/store-options.ts';
import { grpcOptions, type GrpcFlags } from '../../../modules/leases/cli/grpc-flags.ts';
import { GROUPS, type GroupFlags } from './options.ts';

export const DEFAULT_DATA_DIRS = { real: '.allot/hub', sample: '.allot/sample' };

export interface ServeFlags extends StoreFlags, GrpcFlags, GroupFlags {
  config?: string;
  dataDir?: string;
  databaseUrl?: string;
  secretsKeyFile?: string;
  acceptNewSecretsKey?: boolean;
  listen: HubConfig['listen'];
  tlsCert?: string;
  tlsKey?: string;
  allowPlainHttp?: boolean;
  publicUrl?: string;
  sample?: boolean;
  interval: number;
  logLevel: string;
}

const EPILOGUE = `
ALLOT_ADMIN_TOKEN sets an admin token. Without it, the first start prints a random one, once.

Examples:
  allot serve --sample
  allot serve --prometheus-url http://localhost:9090`;

export function defineServe(command: Command): void {
  const { real, sample } = DEFAULT_DATA_DIRS;
  const options = [
    setting('--sample', 'show a generated fleet instead of real clusters').conflicts('prometheusUrl'),
    setting('--data-dir <dir>', `for the embedded database (default: ${real}, or ${sample})`).conflicts('databaseUrl'),
    setting('--database-url <url>', 'use a PostgreSQL server instead'),
    setting('--secrets-key-file <file>', '32 random bytes or more; required with --database-url'),
    setting('--accept-new-secrets-key', 'give up the secrets that another key has encrypted'),
    setting('--config <file>', 'set up clusters, datasources, teams, agent tokens and channels from this file'),
    setting('--listen <host:port>', 'the address of the API')
      .argParser(address)
      .default({ host: '127.0.0.1', port: 8080 }, '127.0.0.1:8080'),
    setting('--tls-cert <file>', 'serve HTTPS with this certificate'),
    setting('--tls-key <file>', 'the key of that certificate'),
    setting('--allow-plain-http', 'serve HTTP beyond loopback, as behind a proxy that ends TLS'),
    setting('--public-url <url>', 'the address that people use, if not the one above'),
    setting('--interval <duration>', 'between recommender runs')
      .argParser(durationFrom(MINUTE, 7 * DAY))
      .default(DAY, '24h'),
    logLevelSetting(),
  ];
  command
    .description('Run the hub: it sizes each cluster on a schedule and serves the results through its API.')
    .optionsGroup('Hub:')
    .addHelpText('after', EPILOGUE)
    .action(async (flags: ServeFlags) => {
      await (await import('./run.ts')).serve(flags);
    });
  for (const option of options) command.addOption(option);
  addStoreOptions(command);
  command.optionsGroup('gRPC, for jmp clients and exporters:');
  for (const option of grpcOptions()) command.addOption(option);
  for (const group of GROUPS) {
    command.optionsGroup(group.heading);
    for (const option of group.options()) command.addOption(option);
  }
}
