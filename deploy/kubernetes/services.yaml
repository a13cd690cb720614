# These are StatefulSets only for their pods' names: a gateway probes each instance, and picks among them itself.
# minReadySeconds outlasts DNS caches, so that gateways have found a new pod before the next one stops.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: registrar-enrollment
spec:
  replicas: 2
  serviceName: registrar-enrollment
  podManagementPolicy: Parallel
  minReadySeconds: 35
  selector:
    matchLabels: {app.kubernetes.io/component: enrollment}
  template:
    metadata:
      labels: {app.kubernetes.io/component: enrollment}
    spec:
      containers:
        - name: registrar
          args: [serve, --roles, enrollment]
---
apiVersion: v1
kind: Service
metadata:
  name: registrar-enrollment
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/component: enrollment}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: registrar-enrollment
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: enrollment}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: registrar-course
spec:
  replicas: 2
  serviceName: registrar-course
  podManagementPolicy: Parallel
  minReadySeconds: 35
  selector:
    matchLabels: {app.kubernetes.io/component: course}
  template:
    metadata:
      labels: {app.kubernetes.io/component: course}
    spec:
      containers:
        - name: registrar
          args: [serve, --roles, course]
---
apiVersion: v1
kind: Service
metadata:
  name: registrar-course
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/component: course}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: registrar-course
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: course}
