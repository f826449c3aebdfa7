# A server that a game's backend fills with worlds, through the API. docs/operation.md has every key.

listen: 0.0.0.0:7777
# public_address: game.example.com:7777 # what tokens name, if a router forwards it here

# Plain HTTP, so keep it on a private network or behind a proxy that ends TLS.
http: 127.0.0.1:8000
# allow_origin: [https://game.example.com]

# Make each with `hawser token --new-key`.
key_file: /etc/hawser/token.key # signs the players' connect tokens
api_key_file: /etc/hawser/api.key # the backend's bearer key

max_worlds: 500
max_clients: 2000
max_scene_kib: 1024
max_world_mib: 64
client_budget: 1000 # kbit/s

resume: /var/lib/hawser # records there, and brings the worlds back at the next start
split_minutes: 30
keep_hours: 72
keep_mib: 50000

log_format: json
