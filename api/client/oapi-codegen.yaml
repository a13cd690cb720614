package: client
output: client.gen.go
generate:
  models: true
  client: true
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  # Otherwise a patch would send null, which clears a field, for each one that it leaves out.
  nullable-type: true
  overlay:
    path: overlay.yaml
    # An action may have nothing to do yet.
    strict: false
compatibility:
  always-prefix-enum-values: true
