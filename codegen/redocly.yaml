# Rules for `make check`, which lints the contract with the CRDs' schemas bundled in.
telemetry: off
extends: [recommended-strict]
rules:
  # Every operation has a `default` response, which describes its refusals.
  operation-4xx-response: off
  no-invalid-parameter-examples: error
  no-invalid-schema-examples: error
  operation-operationId: error
  operation-singular-tag: error
  operation-tag-defined: error
  no-required-schema-properties-undefined: error
