// Whether the store says enough about pods to size them.
import { listSome, countOf } from '../../../../platform/domain/text.ts';
import { formatDuration, formatTime, MINUTE } from '../../../../platform/domain/time.ts';
import { advice, pass, problem, unknown, type Finding } from './finding.ts';
import { keepLonger, scrapeCadvisor, scrapeKubeStateMetrics } from './remedies.ts';
import { FRESH_WITHIN, missingAmong, type Survey, type SurveyContext } from './survey.ts';

const LEAST_JOINED = 0.95;
const SLOWEST_SCRAPE = MINUTE;
/** cAdvisor stamps samples with its own time, so their spacing wanders around the scrape interval. */
const SCRAPE_JITTER = 1.15;

export function checkCadvisor({ cpu, memory, anyCadvisor }: Survey, { binding }: SurveyContext): Finding {
  const missing = missingAmong(cpu, memory);
  if (missing.length === 0) return pass(`CPU and memory usage is there, in ${memory.series} series for memory.`);
  const message =
    memory.series === 0 && anyCadvisor.series > 0
      ? `${anyCadvisor.metric} is there, but no series has a container label.`
      : absent(missing);
  return problem(message, scrapeCadvisor(binding, missing));
}

export function checkOwners({ podOwners, neededOwners }: Survey, { binding }: SurveyContext): Finding {
  const missing = missingAmong(podOwners, ...neededOwners);
  if (missing.length === 0) return pass('Pods can be traced to their workloads.');
  const remedy = scrapeKubeStateMetrics(binding, ['pods', 'replicasets', 'jobs'], missing);
  return problem(`${absent(missing)} Pods cannot be traced to their workloads.`, remedy);
}

export function checkRequests({ requests }: Survey, { binding }: SurveyContext): Finding {
  if (requests.series > 0) return pass('The requests of containers are there.');
  return problem(absent([requests.metric]), scrapeKubeStateMetrics(binding, ['pods'], [requests.metric]));
}

export function checkFreshness({ stale, cpu, memory, podOwners }: Survey): Finding {
  if (missingAmong(cpu, memory, podOwners).length === 3) return unknown('There are no samples to judge.');
  const limit = `${FRESH_WITHIN / MINUTE} minutes`;
  if (stale.length === 0) return pass(`The newest samples are at most ${limit} old.`);
  return problem(
    `The newest samples of ${stale.join(', ')} are over ${limit} old.`,
    advice('Bring back the scrape targets that `up == 0` lists. If there are none, see whether remote write lags.'),
  );
}

export function checkOwnerJoin({ pods, podsWithOwner }: Survey): Finding {
  if (pods.length === 0) return unknown('There are no pods with usage to judge.');
  const orphans = pods.filter((pod) => !podsWithOwner.has(pod));
  const joined = pods.length - orphans.length;
  const message = `${joined} of ${countOf(pods.length, 'pod')} with usage have an owner series.`;
  if (joined / pods.length >= LEAST_JOINED) return pass(message);
  return problem(
    `${message} The others are not sized: ${listSome(orphans)}.`,
    advice(
      'Let kube-state-metrics watch every namespace (no --namespaces or --namespaces-denylist), scrape all of its ' +
        "shards, and keep the labels namespace and pod as they are, in its series and in cAdvisor's.",
    ),
  );
}

export function checkScrapeInterval({ scrapeInterval }: Survey): Finding {
  if (scrapeInterval === undefined) return unknown('No container has two samples yet.');
  const message = `cAdvisor is scraped about every ${formatDuration(Math.round(scrapeInterval))}.`;
  if (scrapeInterval <= SLOWEST_SCRAPE * SCRAPE_JITTER) return pass(message);
  return problem(
    `${message} Peaks between two scrapes go unseen.`,
    advice("Set scrape_interval of the cAdvisor job, or interval of the kubelet's ServiceMonitor, to 60s or less."),
  );
}

export function checkHistory({ oldestSample }: Survey, { window, now, storeType }: SurveyContext): Finding {
  if (oldestSample === undefined) return unknown('There are no samples to judge.');
  if (oldestSample <= now - window)
    return pass(`Usage reaches back over the whole window of ${formatDuration(window)}.`);
  return problem(
    `Usage begins around ${formatTime(oldestSample)}, which is less than the window of ${formatDuration(window)}. ` +
      'Recommendations have a lower confidence until it is full.',
    keepLonger(storeType, window),
    { enoughDataAt: formatTime(oldestSample + window) },
  );
}

export function checkThrottling({ throttling, cpuLimits }: Survey, { binding }: SurveyContext): Finding {
  const missing = missingAmong(...throttling);
  if (missing.length === 0) return pass('CPU throttling is measured.');
  const unless = cpuLimits.series === 0 ? ' That is expected if no container has a CPU limit.' : '';
  return problem(`${absent(missing)} Throttling goes unseen.${unless}`, scrapeCadvisor(binding, missing));
}

export function checkRestarts({ restarts, oomSources, hasRestarted }: Survey, { binding }: SurveyContext): Finding {
  // The reason of a termination is exported only once there has been one.
  const seesKills = !hasRestarted || oomSources.some(({ series }) => series > 0);
  const missing = missingAmong(restarts, ...(seesKills ? [] : oomSources));
  if (missing.length === 0) {
    return pass(hasRestarted ? 'Restarts and OOM kills are recorded.' : 'Restarts are recorded, and there were none.');
  }
  const remedy = scrapeKubeStateMetrics(
    binding,
    ['pods'],
    missing.filter((metric) => metric.startsWith('kube_')),
  );
  return problem(`${absent(missing)} Memory could be lowered after an OOM kill.`, remedy);
}

export function checkAutoscalers({ autoscalers }: Survey, { binding }: SurveyContext): Finding {
  const missing = missingAmong(...autoscalers);
  if (missing.length === 0) return pass('HorizontalPodAutoscalers are described.');
  const message =
    missing.length === autoscalers.length
      ? 'There is no series about HorizontalPodAutoscalers. That is expected if the cluster has none.'
      : absent(missing);
  return problem(message, scrapeKubeStateMetrics(binding, ['horizontalpodautoscalers'], missing));
}

export function absent(metrics: string[]): string {
  return `The last hour has no series of ${metrics.join(', ')}.`;
}
