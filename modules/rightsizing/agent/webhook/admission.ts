import type { Logger } from 'pino';
import type { JsonPatchOperation } from '../../../../platform/domain/kubernetes/json.ts';
import type { Pod } from '../../../../platform/domain/kubernetes/objects.ts';

/** A pod that a controller creates has no name yet. */
export type ReviewPod = (pod: Pod, namespace: string) => JsonPatchOperation[];

export interface AdmissionRequest {
  uid: string;
  operation?: string;
  resource?: { group?: string; resource?: string };
  subResource?: string;
  namespace?: string;
  object?: { metadata?: unknown; spec?: { containers?: unknown } } | null;
}

/** Undefined when the body is not an AdmissionReview that can be answered. */
export function parseAdmissionRequest(body: string): AdmissionRequest | undefined {
  try {
    const { request } = JSON.parse(body) as { request?: { uid?: unknown } };
    return typeof request?.uid === 'string' ? (request as AdmissionRequest) : undefined;
  } catch {
    return undefined;
  }
}

/** Always allows: a pod of the wrong size is better than no pod. */
export function answerAdmission(request: AdmissionRequest, review: ReviewPod, log: Logger): object {
  let patch: string | undefined;
  try {
    const operations = changesFor(request, review);
    if (operations.length > 0) patch = Buffer.from(JSON.stringify(operations)).toString('base64');
  } catch (error) {
    log.error({ err: error, namespace: request.namespace, review: request.uid }, 'admitted a pod unchanged');
  }
  const response = { uid: request.uid, allowed: true, patch, patchType: patch && 'JSONPatch' };
  return { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', response };
}

function changesFor(request: AdmissionRequest, review: ReviewPod): JsonPatchOperation[] {
  const { operation, resource, subResource, namespace, object } = request;
  if (operation !== 'CREATE' || resource?.resource !== 'pods' || resource.group || subResource) return [];
  if (!namespace || !object?.metadata || !Array.isArray(object.spec?.containers))
    throw new Error('The request holds no pod');
  return review(object as Pod, namespace);
}
