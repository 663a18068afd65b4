import { chromium } from 'playwright-core';
import { atTheEnd } from './cleanup.ts';
import { findProgram, needs } from './programs.ts';

/** The same engine without a browser's windows, which makes a new page three times cheaper. */
const SHELL = 'chromium-headless-shell';
const PROGRAM = !findProgram(SHELL) && findProgram('chromium') ? 'chromium' : SHELL;

/** Inside a `describe`. */
export function needsChromium() {
  needs(PROGRAM);
}

/** It can reach nothing but loopback. */
export async function launchChromium() {
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--disable-quic'];
  const browser = await chromium.launch({ executablePath: findProgram(PROGRAM), args });
  atTheEnd(() => browser.close());
  return browser;
}
