apiVersion: v1
kind: Service
metadata: {name: postgres}
spec:
  selector: {app.kubernetes.io/name: postgres}
  ports: [{port: 5432}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: postgres}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: postgres}
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [account, rating, club]}]
      ports: [{port: 5432}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: postgres}
spec:
  serviceName: postgres
  selector:
    matchLabels: {app.kubernetes.io/name: postgres}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: postgres}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, runAsUser: 70, fsGroup: 70, fsGroupChangePolicy: OnRootMismatch, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: postgres
          image: docker.io/library/postgres:17-alpine
          env:
            # A folder in the volume, since initdb must own an empty one.
            - {name: PGDATA, value: /var/lib/postgresql/data/corazones}
            - {name: POSTGRES_USER, value: corazones}
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: {name: corazones, key: POSTGRES_PASSWORD}
          readinessProbe:
            exec: {command: [pg_isready, -h, 127.0.0.1, -U, corazones]}
            periodSeconds: 2
          resources:
            requests: {cpu: 100m, memory: 256Mi}
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]
