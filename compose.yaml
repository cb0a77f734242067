# A team's server on one machine. docs/deployment.md shows the .env file that it needs.
name: mlf-workbench

x-environment: &environment
  DATABASE_URL: postgresql://workbench:${POSTGRES_PASSWORD:?set it in .env}@postgresql/workbench
  REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis/0
  WORKBENCH_SECRET_KEY: ${WORKBENCH_SECRET_KEY:?set it in .env}
  WORKBENCH_URL: ${WORKBENCH_URL:?set it in .env}
  WORKBENCH_WEB_PROCESSES: ${WORKBENCH_WEB_PROCESSES:-}
  WORKBENCH_JOBS: ${WORKBENCH_JOBS:-}
  RELEARN_AFTER: ${RELEARN_AFTER:-}

x-health: &health
  interval: 15s
  timeout: 10s
  start_period: 2m

x-workbench: &workbench
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgresql: { condition: service_healthy }
    redis: { condition: service_healthy }
  # Healthy when ticks get from beat through Redis to some worker.
  healthcheck:
    <<: *health
    test:
      - CMD
      - mlf-workbench
      - shell
      - --no-imports
      - --command=from jobs.workers import worker_is_alive; raise SystemExit(not worker_is_alive())
    interval: 1m
    timeout: 30s

services:
  web:
    <<: *workbench
    environment:
      <<: *environment
      WORKBENCH_PROGRAMS: web
      WORKBENCH_LISTEN: 0.0.0.0
      WORKBENCH_PROXY: &proxy 172.29.71.2
    volumes: ["data:/data"]
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *workbench
    environment:
      <<: *environment
      WORKBENCH_PROGRAMS: worker

  beat:
    <<: *workbench
    environment:
      <<: *environment
      WORKBENCH_PROGRAMS: beat

  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    depends_on:
      # nginx looks the address of web up once.
      web: { condition: service_healthy, restart: true }
    ports: ["80:80", "443:443"]
    networks:
      default: { ipv4_address: *proxy }
    volumes: ["./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    secrets: [certificate, key]
    healthcheck:
      <<: *health
      test: [CMD, curl, --fail, --silent, --insecure, "https://127.0.0.1/healthz"]

  postgresql:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: workbench
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --data-checksums
    command: [postgres, --max_connections=200]
    volumes: ["postgresql:/var/lib/postgresql/data"]
    healthcheck:
      <<: *health
      # By TCP, since the server that sets a new database up listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=workbench]

  # It keeps nothing: jobs are in the database, and a lost message is sent again.
  redis:
    image: redis:7.4
    restart: unless-stopped
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    healthcheck:
      <<: *health
      test: [CMD-SHELL, redis-cli ping | grep PONG]

networks:
  default:
    ipam:
      # The proxy's address lies outside the range from which the others get theirs.
      config: [{ subnet: 172.29.71.0/24, ip_range: 172.29.71.128/25 }]

secrets:
  certificate:
    file: ${TLS_CERTIFICATE:?set it in .env}
  key:
    file: ${TLS_KEY:?set it in .env}

volumes:
  data:
  postgresql:
