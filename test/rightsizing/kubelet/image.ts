import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../support/cleanup.ts';
import { mustRun } from '../../support/programs.ts';

/** Has every busybox command, and sleeps unless told otherwise. Use it with `imagePullPolicy: Never`. */
export const BUSYBOX_IMAGE = 'localhost/busybox:1';
export const PAUSE_IMAGE = 'localhost/pause:1';

/** An archive as `docker save` writes it, made by hand because the sandbox reaches no registry. */
export async function buildImageArchive(busybox) {
  const [files, image] = [scratchFolder(), scratchFolder()];
  for (const folder of ['bin', 'tmp']) mkdirSync(join(files, folder));
  copyFileSync(busybox, join(files, 'bin/busybox'));
  for (const command of (await mustRun(busybox, ['--list'])).stdout.trim().split('\n')) {
    if (command !== 'busybox') symlinkSync('busybox', join(files, 'bin', command));
  }
  await mustRun('tar', ['-cf', join(image, 'layer.tar'), '-C', files, 'bin', 'tmp']);

  const digest = createHash('sha256')
    .update(readFileSync(join(image, 'layer.tar')))
    .digest('hex');
  const config = {
    os: 'linux',
    architecture: process.arch === 'x64' ? 'amd64' : process.arch,
    config: { Env: ['PATH=/bin'], Cmd: ['sleep', '100000'] },
    rootfs: { type: 'layers', diff_ids: [`sha256:${digest}`] },
  };
  const manifest = [{ Config: 'config.json', RepoTags: [BUSYBOX_IMAGE, PAUSE_IMAGE], Layers: ['layer.tar'] }];
  writeFileSync(join(image, 'config.json'), JSON.stringify(config));
  writeFileSync(join(image, 'manifest.json'), JSON.stringify(manifest));
  await mustRun('tar', ['-cf', 'image.tar', 'manifest.json', 'config.json', 'layer.tar'], { cwd: image });
  return join(image, 'image.tar');
}
