apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      automountServiceAccountToken: false
      # Their variables would begin with REGISTRAR_, as settings do.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: registrar
          image: registrar:local
          envFrom:
            - configMapRef: {name: registrar}
            - secretRef: {name: registrar}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: tls, mountPath: /etc/registrar/tls, readOnly: true}
      volumes:
        - {name: tmp, emptyDir: {}}
        # The authorities, certificates and keys that the _TLS_ settings name, if any.
        - {name: tls, secret: {secretName: registrar-tls, optional: true}}
