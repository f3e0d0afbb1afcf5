# The whole site. Put two passwords in .env first:
#   printf 'POSTGRES_PASSWORD=%s\nREDIS_PASSWORD=%s\n' $(openssl rand -hex 24) $(openssl rand -hex 24) > .env
# Any other setting in docs/operating.md goes there too.
name: crapette-arena

x-site: &site
  build: .
  user: arena
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://arena:${POSTGRES_PASSWORD:?put one in .env}@postgres:5432/arena
    REDIS_URL: redis://:${REDIS_PASSWORD:?put one in .env}@redis:6379/0
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-worker: &worker
  <<: *site
  volumes: [/data] # each has a build cache of its own, which may be lost
  mem_limit: 6g # two bots at the kernel's ceiling: see docs/operating.md
  pids_limit: 512 # threads count too; a build may have 128, and each bot 64
  stop_grace_period: 5m # to finish the match in hand
  healthcheck:
    # It touches this file while it reaches the database and is fit for jobs.
    test: ["CMD-SHELL", 'find "$$ARENA_DATA/healthy" -mmin -1 | grep -q .']
    interval: 15s
    start_period: 1m

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    command:
      - postgres
      - --max_connections=200
      - --shared_buffers=512MB
      - --random_page_cost=1.1 # for an SSD, or a page of 40 matches reads every player
      - --idle_in_transaction_session_timeout=60s # so that a frozen worker can't keep a lock
    shm_size: 256mb
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put one in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # By TCP, since the image first runs a server on its socket alone, to set up.
      test: ["CMD", "pg_isready", "--username", "arena", "--host", "127.0.0.1", "--port", "5432"]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    restart: unless-stopped
    # It keeps nothing on disk, since the database can replace every message.
    command: ["redis-server", "--save", "", "--requirepass", "${REDIS_PASSWORD:?put one in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?put one in .env}
    healthcheck:
      test: ["CMD-SHELL", "redis-cli -p 6379 ping | grep -q PONG"]
      interval: 5s

  migrate:
    <<: *site
    command: ["crapette-site", "prepare"]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *site
    command: ["crapette-site", "serve", "--host", "0.0.0.0", "--port", "8000"]
    ports: ["${ARENA_LISTEN:-127.0.0.1:8000}:8000"]
    volumes: ["web:/data"] # the generated secret key
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/healthz")
      interval: 15s
      start_period: 1m

  scheduler:
    <<: *worker
    command: ["crapette-site", "schedule"]

  worker:
    <<: *worker
    command: ["crapette-site", "work"]
    deploy: { replicas: 2 }

  live-worker:
    <<: *worker
    command: ["crapette-site", "work", "--live"]
    deploy: { replicas: 2 }

volumes:
  database:
  web:
