apiVersion: v1
kind: ConfigMap
metadata:
  name: karakale
data:
  server.toml: |
    version = 1
    log_format = "json"
    threads = 1
    # A whole round.
    drain_seconds = 620

    [limits]
    # Above the counter's capacity, since a room may open before its allocation is counted.
    rooms = 120
---
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: karakale
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          containerPort: 8080
          protocol: TCP
      counters:
        rooms:
          count: 0
          capacity: 100
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          terminationGracePeriodSeconds: 640
          containers:
            - name: karakale
              # Built from deploy/Containerfile, and pushed to a registry of yours.
              image: karakale-server:0.1.0
              args: [--config, /etc/karakale/server.toml]
              resources:
                requests: { cpu: "1", memory: 128Mi }
                limits: { memory: 256Mi }
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                runAsNonRoot: true
              volumeMounts:
                - { name: settings, mountPath: /etc/karakale }
          volumes:
            - name: settings
              configMap: { name: karakale }
