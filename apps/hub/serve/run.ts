import { isDiskFull } from '../../../db/database.ts';
import { diskIsFull } from '../../../db/engines/embedded-files.ts';
import { firstSignal, openLog } from '../../../platform/cli/daemon.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { keyReplaced } from '../../../platform/hub/secrets.ts';
import { startHub } from '../start.ts';
import { configOf, type ServeFlags } from './config.ts';
import { describeResults, describeSignIn } from './welcome.ts';

const SHORTEST_SAFE_TOKEN = 16;

export async function serve(flags: ServeFlags): Promise<void> {
  const config = await configOf(flags, process.env);
  const log = openLog(flags.logLevel);
  const { adminToken } = config.options.identity ?? {};
  if (adminToken && adminToken.length < SHORTEST_SAFE_TOKEN) {
    log.warn(`ALLOT_ADMIN_TOKEN is short enough to guess. Use ${SHORTEST_SAFE_TOKEN} random characters or more.`);
  }

  const stopRequested = firstSignal();
  const running = await startHub(config, log).catch((error: unknown) => {
    if (!isDiskFull(error) || !('dataDir' in config.storage)) throw error;
    throw new SetupError(diskIsFull(config.storage.dataDir), { cause: error });
  });
  // Nothing can be finished without the database, and the next start recovers it.
  void running.crashed?.then(({ message }) => {
    log.fatal(message);
    process.exit(1);
  });
  const { url } = running.platform.site;
  // At once, and to standard output and not the log: a generated token or password is shown this one time.
  process.stdout.write(describeSignIn(url, running));
  const welcomed = describeResults(running, url).then(
    (text) => process.stdout.write(text),
    (err: unknown) => {
      log.warn({ err }, 'could not print the first results');
    },
  );

  const signal = await Promise.race([stopRequested, running.keyReplaced ?? stopRequested]);
  log.info({ signal }, 'stopping');
  await running.stop();
  await welcomed;
  if (!signal) throw new SetupError(keyReplaced().message);
}
