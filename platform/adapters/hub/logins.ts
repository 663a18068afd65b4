// What `allot login` remembers, in one file that only its owner can read.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { SetupError } from '../../domain/problem.ts';
import { messageOf } from '../../domain/text.ts';
import type { HubOptions } from './client.ts';

/** `url` is a `baseUrlOf`. A password is never kept. */
export type Login = { url: string } & Pick<HubOptions, 'token' | 'session' | 'ca'>;

function loginsFile(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  const folder = [XDG_CONFIG_HOME, APPDATA].find((path) => path && isAbsolute(path)) ?? join(homedir(), '.config');
  return join(folder, 'allot', 'logins.json');
}

/** Without a URL, the latest. */
export function findLogin(url?: string): Login | undefined {
  return readLogins().find((login) => url === undefined || login.url === url);
}

export function saveLogin(login: Login): void {
  writeLogins([login, ...readLogins().filter(({ url }) => url !== login.url)]);
}

export function forgetLogin(url: string): void {
  writeLogins(readLogins().filter((login) => login.url !== url));
}

/** Newest first. */
function readLogins(): Login[] {
  const file = loginsFile();
  try {
    const { logins } = JSON.parse(readFileSync(file, 'utf8')) as { logins?: unknown };
    if (Array.isArray(logins) && logins.every(isLogin)) return logins;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return [];
    // The parser's message would quote the file, and with it a secret.
    if (code) throw new SetupError(`Cannot read the stored logins: ${messageOf(error)}`);
  }
  throw new SetupError(`${file} is damaged. Delete it, and run "allot login" again.`);
}

function isLogin(value: unknown): value is Login {
  const { url, token, session } = (value ?? {}) as Partial<Login>;
  const secrets = session ? [session.cookie, session.csrfToken] : [token];
  return typeof url === 'string' && URL.canParse(url) && secrets.every((secret) => typeof secret === 'string');
}

/** Through a new file, so that the secrets are never readable by others and never half written. */
function writeLogins(logins: Login[]): void {
  const file = loginsFile();
  const draft = `${file}.${process.pid}`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    rmSync(draft, { force: true });
    writeFileSync(draft, `${JSON.stringify({ logins }, undefined, 2)}\n`, { mode: 0o600, flag: 'wx' });
    renameSync(draft, file);
  } catch (error) {
    throw new SetupError(`Cannot store the login: ${messageOf(error)}. XDG_CONFIG_HOME chooses another folder.`);
  }
}
