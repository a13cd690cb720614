apiVersion: apps/v1
kind: Deployment
metadata:
  name: registrar-gateway
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/component: gateway}
    spec:
      containers:
        - name: registrar
          args: [serve, --roles, gateway]
          env:
            - name: REGISTRAR_COOKIE_SECRET
              valueFrom:
                secretKeyRef: {name: registrar-sign-in, key: cookie-secret}
            - name: REGISTRAR_OIDC_CLIENT_SECRET
              valueFrom:
                secretKeyRef: {name: registrar-sign-in, key: client-secret, optional: true}
          lifecycle:
            # It goes on serving until the ingress has heard that it is leaving.
            preStop:
              sleep: {seconds: 5}
---
apiVersion: v1
kind: Service
metadata:
  name: registrar-gateway
spec:
  selector: {app.kubernetes.io/component: gateway}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: registrar-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: gateway}
