apiVersion: v1
kind: ConfigMap
metadata:
  name: karakale
data:
  server.toml: |
    version = 1
    # Not 8080, on which Agones' sidecar listens in every pod.
    port = 7654
    log_format = "json"
    metrics_bind = "0.0.0.0"
    metrics_port = 9464
    # The address of the proxy in nginx.conf, as the pods see it. Without a proxy, remove this line.
    trusted_proxy = ["10.0.0.10"]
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
  # Marks the servers in use that an update or a smaller fleet leaves over. Each then drains.
  allocationOverflow:
    labels: { karakale/retire: "true" }
  template:
    spec:
      ports:
        - name: game
          containerPort: 7654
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
        metadata:
          annotations: { prometheus.io/scrape: "true", prometheus.io/port: "9464" }
        spec:
          terminationGracePeriodSeconds: 640
          containers:
            - name: karakale
              # Built from deploy/Containerfile, and pushed to a registry of yours.
              image: registry.example.org/karakale-server:0.1.0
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
