# A base for an overlay of your own, which sets the image and the settings. See docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - migrate.yaml
  - gateway.yaml
  - services.yaml
  - workers.yaml

labels:
  - pairs: {app.kubernetes.io/name: registrar}
    includeSelectors: true

configMapGenerator:
  - name: registrar
    literals:
      - REGISTRAR_KAFKA_BROKERS=kafka.example.edu:9092
      - REGISTRAR_KAFKA_REPLICAS=3
      - REGISTRAR_TEMPORAL_ADDRESS=temporal.example.edu:7233
      - REGISTRAR_TEMPORAL_NAMESPACE=registrar
      - REGISTRAR_OIDC_ISSUER=https://login.example.edu
      - REGISTRAR_OIDC_AUDIENCE=registrar
      - REGISTRAR_OIDC_CLIENT_ID=registrar
      - REGISTRAR_PUBLIC_URL=https://enroll.example.edu
      - REGISTRAR_MAIL_FROM=registrar@example.edu
      # One for each replica in services.yaml.
      - REGISTRAR_ENROLLMENT_URLS=http://registrar-enrollment-0.registrar-enrollment:8080,http://registrar-enrollment-1.registrar-enrollment:8080
      - REGISTRAR_COURSE_URLS=http://registrar-course-0.registrar-course:8080,http://registrar-course-1.registrar-course:8080
      - REGISTRAR_LISTEN=:8080
      - REGISTRAR_METRICS_LISTEN=:9090
      - REGISTRAR_LOG_FORMAT=json

patches:
  - path: every-pod.yaml
    target: {kind: Deployment|StatefulSet|Job}
  - path: every-role.yaml
    target: {kind: Deployment|StatefulSet}
  # Not /readyz: that fails on every gateway at once while the ledger is rebuilt, which would take the
  # catalog and the admin routes away too.
  - target: {kind: Deployment, name: registrar-gateway}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/readinessProbe/httpGet/path, value: /healthz}
