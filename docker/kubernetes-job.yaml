# Renders a picture for each row of a sheet on four pods, and copies them to a bucket. It needs the
# ConfigMap, the secret and the service account of kubernetes.yaml. Set `image`, and then:
#   kubectl create configmap offstage-batch --from-file=card.json --from-file=rows.csv
#   kubectl apply -f docker/kubernetes-job.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: offstage-batch
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimitPerIndex: 2
  # A bad row would fail again.
  podFailurePolicy:
    rules:
      - action: FailIndex
        onExitCodes: {containerName: upload, operator: In, values: [42]}
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: offstage
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        - name: render
          image: registry.example.com/offstage:1.1.0
          # Kubernetes counts from 0. The status waits, so that the good rows are uploaded first.
          command:
            - sh
            - -c
            - |
              mkdir -p /work/pictures
              offstage render /batch/card.json --data /batch/rows.csv --store "$OFFSTAGE_STORE" \
                --shard "`expr $JOB_COMPLETION_INDEX + 1`/$SHARDS" -o /work/pictures/
              echo $? > /work/status
          env:
            # The same as `completions`.
            - {name: SHARDS, value: "4"}
          envFrom:
            - configMapRef: {name: offstage}
            - secretRef: {name: offstage-s3, optional: true}
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {cpu: "2", memory: 5Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: batch, mountPath: /batch, readOnly: true}
            - {name: work, mountPath: /work}
            - {name: tmp, mountPath: /tmp}
      containers:
        - name: upload
          image: amazon/aws-cli
          command:
            - sh
            - -c
            - |
              aws s3 cp --recursive --only-show-errors /work/pictures "$PICTURES" || exit 1
              read -r status < /work/status
              if [ "$status" = 2 ]; then exit 42; fi
              exit "$status"
          env:
            - {name: PICTURES, value: "s3://my-bucket/pictures/"}
            - {name: HOME, value: /tmp}
          envFrom:
            - configMapRef: {name: offstage}
            - secretRef: {name: offstage-s3, optional: true}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: work, mountPath: /work, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: batch
          configMap: {name: offstage-batch}
        - name: work
          emptyDir: {}
        - name: tmp
          emptyDir: {}
