// The part of the contract that describes Leases: for kubectl, and for checking what a patch has made of one.
import { createRequire } from 'node:module';
import { Ajv, type ValidateFunction } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import type { CoordinationLease, KubernetesOpenAPIDocument } from '../../../generated/models.ts';
import { dropUnknownFields, type BodySchema } from '../../../platform/domain/unknown-fields.ts';
import { API_VERSION } from '../domain/lease.ts';
import { badRequest } from '../domain/status.ts';

interface LeaseContract {
  document: KubernetesOpenAPIDocument;
  schema: BodySchema;
  fits: ValidateFunction<CoordinationLease>;
}

let loaded: LeaseContract | undefined;

export function leaseDocument(): KubernetesOpenAPIDocument {
  return (loaded ??= load()).document;
}

/** Does for a patched Lease what is done for every request's body. */
export function conformPatched(patched: unknown, isStrict: boolean): CoordinationLease {
  const { schema, fits } = (loaded ??= load());
  const refusal = (path: string[], rule: string): Error =>
    badRequest(`After the patch, ${path.join('.') || 'the Lease'} ${rule}.`);
  if (!fits(patched)) {
    const [error] = fits.errors ?? [];
    throw refusal(error?.instancePath.split('/').slice(1) ?? [], error?.message ?? 'is invalid');
  }
  dropUnknownFields(patched, schema, { isStrict, refusal });
  return patched;
}

function load(): LeaseContract {
  const contract = createRequire(import.meta.url)('allot/openapi.json') as KubernetesOpenAPIDocument;
  const inline = (node: unknown): unknown => {
    if (typeof node !== 'object' || node === null) return node;
    if (Array.isArray(node)) return node.map(inline);
    if ('$ref' in node) return inline(lookUp(contract, String(node.$ref)));
    return Object.fromEntries(Object.entries(node).map(([name, child]) => [name, inline(child)]));
  };
  const schema = inline({ $ref: '#/components/schemas/CoordinationLease' }) as BodySchema;
  const paths = Object.entries(contract.paths).filter(([path]) => path.startsWith(`/apis/${API_VERSION}/`));
  const document = {
    openapi: contract.openapi,
    info: { title: 'Coordination Leases', version: contract.info.version },
    paths: Object.fromEntries(paths.map(([path, item]) => [path, inline(item)])),
    components: { schemas: { 'io.k8s.api.coordination.v1.Lease': schema } },
  };
  return { document, schema, fits: new Ajv({ strict: false, formats: fullFormats }).compile(schema) };
}

function lookUp(document: unknown, reference: string): unknown {
  const steps = reference.split('/').slice(1);
  return steps.reduce((parent, step) => (parent as Record<string, unknown>)[step], document);
}
