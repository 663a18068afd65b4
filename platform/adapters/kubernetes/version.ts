import coerce from 'semver/functions/coerce.js';
import type { KubeClient } from './client.ts';

export interface ServerVersion {
  gitVersion: string;
  /** Such as 34. Of the version that the server emulates, if it does. */
  minor: number;
}

export async function readServerVersion(client: Pick<KubeClient, 'request'>): Promise<ServerVersion> {
  const { gitVersion, emulationMinor } = await client.request<{ gitVersion: string; emulationMinor?: string }>(
    'GET',
    '/version',
  );
  const { major, minor = 0 } = coerce(gitVersion) ?? {};
  return { gitVersion, minor: major === 1 ? Number.parseInt(emulationMinor ?? '') || minor : Infinity };
}
