import type { Readable } from 'node:stream';
import { calling, clientConfig, type AwsAccess } from '../../../../platform/adapters/aws.ts';
import { toSeconds } from '../../../../platform/domain/time.ts';
import type { ReportFile } from '../../domain/pricing/report-files.ts';
import type { ReportStore } from '../pricing/report-store.ts';

/** The objects below `s3://bucket/prefix`. S3 names the bucket's region when it is asked in another. */
export async function openBucket(location: string, access: AwsAccess): Promise<ReportStore> {
  const { GetObjectCommand, paginateListObjectsV2, S3Client } = await import('@aws-sdk/client-s3');
  const [Bucket, ...folders] = location.slice('s3://'.length).split('/');
  const Prefix = folders.join('/').replace(/[^/]$/, '$&/');
  const client = new S3Client({
    ...(await clientConfig(access, process.env.AWS_REGION || 'us-east-1')),
    followRegionRedirects: true,
    forcePathStyle: access.endpoint !== undefined,
  });
  const options = { abortSignal: access.signal };
  /** So that a file that AWS overwrites meanwhile is not read as a mix of two. */
  const versions = new Map<string, string | undefined>();

  return {
    list: () =>
      calling('s3:ListBucket', access, async () => {
        const files: ReportFile[] = [];
        for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket, Prefix }, options)) {
          for (const { Key: path = '', Size: size = 0, LastModified, ETag } of Contents) {
            versions.set(path, ETag);
            files.push({ path, size, modified: LastModified ? toSeconds(LastModified) : 0 });
          }
        }
        return files;
      }),
    open: ({ path }, range) =>
      calling('s3:GetObject', access, async () => {
        const Range = range && `bytes=${range.start}-${range.end - 1}`;
        const command = new GetObjectCommand({ Bucket, Key: path, Range, IfMatch: versions.get(path) });
        return (await client.send(command, options)).Body as Readable;
      }),
    close: () => {
      client.destroy();
    },
  };
}
