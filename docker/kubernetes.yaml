# Set `image` to where you pushed it and OFFSTAGE_STORE to your bucket, and then:
#   kubectl create secret generic offstage --from-literal=OFFSTAGE_TOKEN="$(openssl rand -hex 32)"
#   kubectl apply -f docker/kubernetes.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: offstage
data:
  OFFSTAGE_STORE: s3://my-bucket/offstage
  # For a server other than Amazon's, add AWS_ENDPOINT_URL.
  AWS_REGION: us-east-1
---
# On EKS, give it a role that can reach the bucket. Elsewhere, put AWS_ACCESS_KEY_ID and
# AWS_SECRET_ACCESS_KEY in a secret named offstage-s3.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: offstage
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: offstage
spec:
  # `replicas` is left to the autoscaler.
  selector:
    matchLabels: {app: offstage}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app: offstage}
    spec:
      serviceAccountName: offstage
      automountServiceAccountToken: false
      # The Service would add variables that start with OFFSTAGE_, as flags do.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 65
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: offstage}
      containers:
        - name: offstage
          image: registry.example.com/offstage:1.1.0
          ports:
            - {name: http, containerPort: 8080}
          envFrom:
            - configMapRef: {name: offstage}
            # The token, and OFFSTAGE_SIGNING_KEY if you add it.
            - secretRef: {name: offstage}
            - secretRef: {name: offstage-s3, optional: true}
          # Two workers at this cap stay under the pod's limit, so one is replaced and not the pod.
          env:
            - {name: OFFSTAGE_MAX_WORKER_MEMORY, value: "2000000000"}
            - {name: OFFSTAGE_TEMPLATES, value: /templates}
          # The CPU limit sets the number of workers.
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {cpu: "2", memory: 5Gi}
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 3
          lifecycle:
            # SIGTERM turns new work away at once, and the Service needs a moment to stop using it.
            preStop:
              exec: {command: [sleep, "5"]}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: templates, mountPath: /templates, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: templates
          configMap: {name: offstage-templates, optional: true}
        - name: tmp
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: offstage
spec:
  selector: {app: offstage}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: offstage
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: offstage}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: offstage
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: offstage}
