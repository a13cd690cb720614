apiVersion: batch/v1
kind: Job
metadata:
  name: registrar-migrate
spec:
  # A job can't be edited, so it makes way for the next version's.
  ttlSecondsAfterFinished: 300
  template:
    metadata:
      labels: {app.kubernetes.io/component: migrate}
    spec:
      restartPolicy: Never
      containers:
        - name: registrar
          args: [migrate]
