import type { Command } from 'commander';
import { address, durationFrom, logLevelSetting, setting } from '../../../platform/cli/arguments.ts';
import { addFlags } from '../../../platform/cli/flag-group.ts';
import { DAY } from '../../../platform/domain/time.ts';
import { MODULES } from '../assembly.ts';
import { DEFAULT_DATA_DIRS } from '../storage-flags.ts';
import { serve } from './run.ts';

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
    setting(
      '--audit-retention <duration>',
      'how long events and changes are kept (default: 9600h, 400 days)',
    ).argParser(durationFrom(7 * DAY, 36_500 * DAY)),
    logLevelSetting(),
  ];
  command
    .description('Run the hub: it sizes each cluster on a schedule and serves the results through its API.')
    .optionsGroup('Hub:')
    .addHelpText('after', EPILOGUE)
    .action(serve);
  for (const option of options) command.addOption(option);
  for (const { flags = [] } of MODULES.values()) addFlags(command, flags);
  command.optionsGroup('Monitoring:');
  command.addOption(setting('--metrics-token-file <file>', 'holds a token that reads /metrics and nothing else'));
}
