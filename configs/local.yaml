# A server for one machine: hawser serve --config configs/local.yaml
#
# Every key is an option of `hawser serve`, with _ for -. Paths start from this file's folder.
listen: 127.0.0.1:7777
http: 127.0.0.1:8000 # the viewer, /metrics, /healthz, and the API, which needs no key on loopback

scenes:
  - scenes/demo.yaml
  - scenes/crane.yaml
