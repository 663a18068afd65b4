import type { Option } from 'commander';
import { setting, urlOption, UsageError } from './arguments.ts';

export function awsEndpointSetting(): Option {
  return setting('--aws-endpoint-url <url>', 'call this instead of the AWS services that have prices and reports');
}

export function awsEndpointOf(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  const url = urlOption('--aws-endpoint-url', text, ['http:', 'https:'], 'https://aws.example.com');
  if (url.username || url.password) throw new UsageError('--aws-endpoint-url cannot hold a user or a password.');
  return url.href;
}
