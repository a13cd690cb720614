apiVersion: apps/v1
kind: Deployment
metadata:
  name: registrar-worker
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: worker}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker}
    spec:
      containers:
        - name: registrar
          args: [serve, --roles, worker]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: registrar-worker
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: worker}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: registrar-audit
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: audit}
  template:
    metadata:
      labels: {app.kubernetes.io/component: audit}
    spec:
      containers:
        - name: registrar
          args: [serve, --roles, audit]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: registrar-audit
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: audit}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: registrar-notifications
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: notifications}
  template:
    metadata:
      labels: {app.kubernetes.io/component: notifications}
    spec:
      containers:
        - name: registrar
          args: [serve, --roles, notifications]
          # Email is off without this secret, which no other role gets.
          env:
            - name: REGISTRAR_SMTP_URL
              valueFrom:
                secretKeyRef: {name: registrar-mail, key: smtp-url, optional: true}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: registrar-notifications
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: notifications}
