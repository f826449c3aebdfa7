image:
  repository: "" # where you pushed the image of configs/deploy/Dockerfile
  tag: "" # the chart's appVersion
  pullSecrets: []

# A Secret that exists, with token.key and api.key.
keysSecret: hawser-keys

# The server's config file, but for its addresses, keys and folder.
config:
  max_worlds: 125
  max_clients: 500
  workers: 2
  max_scene_kib: 1024
  max_world_mib: 64
  client_budget: 1000
  idle_seconds: 300 # a server whose last world has gone gives its pod back
  log_format: json

resources:
  requests: {cpu: 2500m, memory: 1Gi}
  limits: {memory: 1Gi} # none on the processor: throttling would drop ticks

nodeSelector: {}
tolerations: []

# None keeps the API and /metrics at the pod's address, port 8000. Dynamic opens them on the node.
httpPortPolicy: None

replicas: 2 # without the autoscaler

# All three count worlds, not servers.
autoscaler:
  enabled: true
  spareWorlds: 500
  minWorlds: 500
  maxWorlds: 32000

recordings:
  claim: "" # a ReadWriteMany PersistentVolumeClaim that exists; each server records to a folder in it

# Render these with `helm template --show-only`, and create them when you need them.
allocation:
  enabled: false
verify:
  enabled: false
  folder: "" # within the claim
  shards: 8
  parallelism: 4
  resources:
    requests: {cpu: 1, memory: 512Mi}
