// The baseline: the queries that KRR sends for its default strategy, written anew from a description of them.
import pLimit from 'p-limit';

const CONTAINERS_AT_A_TIME = 10;
/** For the kinds that own their pods through another. */
const BETWEEN = {
  Deployment: { metric: 'kube_replicaset_owner', label: 'replicaset' },
  CronJob: { metric: 'kube_job_owner', label: 'job_name' },
};

export async function runKrrQueryPlan(url, containers, until) {
  const query = async (expression) => {
    const body = new URLSearchParams({ query: expression, time: until });
    const reply = await (await fetch(`${url}/api/v1/query`, { method: 'POST', body })).json();
    if (!reply.data?.result.length) throw new Error(`No result for ${expression}: ${reply.error}`);
    return reply.data.result;
  };
  const names = (result, label) => result.map(({ metric }) => metric[label]).join('|');

  await pLimit(CONTAINERS_AT_A_TIME).map(containers, async ({ namespace, kind, workload, container }) => {
    const inNamespace = `namespace="${namespace}"`;
    const { metric, label } = BETWEEN[kind] ?? {};
    const owners = metric
      ? names(await query(`last_over_time(${metric}{${inNamespace},owner_name="${workload}"}[14d])`), label)
      : workload;
    const pods = await query(`last_over_time(kube_pod_owner{${inNamespace},owner_name=~"${owners}"}[14d])`);
    const ofPods = `${inNamespace},pod=~"${names(pods, 'pod')}"`;
    await query(`kube_pod_owner{${ofPods}}`);

    const selector = `{${ofPods},container="${container}"}`;
    const perPod = (expression) => `max by (container, pod, job) (${expression})[14d:75s]`;
    await query(`quantile_over_time(0.95, ${perPod(`rate(container_cpu_usage_seconds_total${selector}[150s])`)})`);
    await query(`max_over_time(${perPod(`container_memory_working_set_bytes${selector}`)})`);
    await query(`count_over_time(${perPod(`container_cpu_usage_seconds_total${selector}`)})`);
    await query(`count_over_time(${perPod(`container_memory_working_set_bytes${selector}`)})`);
  });
}
