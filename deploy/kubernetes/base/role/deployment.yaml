apiVersion: apps/v1
kind: Deployment
metadata:
  name: corazones
  labels: {app.kubernetes.io/name: corazones}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: corazones}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 50%}
  # Cluster DNS may cache a name for 30 s. An old pod stays until callers can know of the new one.
  minReadySeconds: 35
  template:
    metadata:
      labels: {app.kubernetes.io/name: corazones}
    spec:
      # Service links would be variables named CORAZONES_*, as the settings are.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # Enough for the gateway's preStop sleep, the drain time, and 3 s for the last calls.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: corazones}
      containers:
        - name: corazones
          image: corazones
          imagePullPolicy: IfNotPresent
          envFrom:
            - configMapRef: {name: corazones}
          env:
            - name: CORAZONES_CLUSTER_SECRET
              valueFrom:
                secretKeyRef: {name: corazones, key: CORAZONES_CLUSTER_SECRET}
            - name: CORAZONES_OLD_CLUSTER_SECRET
              valueFrom:
                secretKeyRef: {name: corazones, key: CORAZONES_OLD_CLUSTER_SECRET, optional: true}
          ports:
            - {name: cluster, containerPort: 50052}
            - {name: admin, containerPort: 9464}
          # The admin port answers only once the migrations have run.
          startupProbe:
            httpGet: {path: /healthz, port: admin}
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /healthz, port: admin}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: admin}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 5
          # No CPU limit: throttling would show as late moves.
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
