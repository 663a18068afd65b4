import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './cleanup.ts';
import { mustRun } from './programs.ts';

/** Self-signed and valid for 127.0.0.1 unless `altName` says otherwise, so it is also its own authority. */
export async function makeCertificate(name, altName = 'IP:127.0.0.1') {
  const folder = scratchFolder();
  const [certFile, keyFile] = [join(folder, 'tls.crt'), join(folder, 'tls.key')];
  const flags = `-x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -addext subjectAltName=${altName}`;
  await mustRun('openssl', ['req', ...flags.split(' '), '-subj', `/CN=${name}`, '-out', certFile, '-keyout', keyFile]);
  return { certFile, keyFile, cert: readFileSync(certFile, 'utf8'), key: readFileSync(keyFile, 'utf8') };
}
