# See docs/reference/cluster.md. TOPBOARD_DIRECTOR_KEY and REDIS_PASSWORD come from the environment, or from a file .env.
name: topboard

x-topboard: &topboard
  build: .
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  networks: [inside]
  depends_on:
    redis: { condition: service_healthy }
  deploy: { replicas: 2 }

x-environment: &environment
  TOPBOARD_REDIS: redis://:${REDIS_PASSWORD:?set REDIS_PASSWORD to letters and digits}@redis:6379
  TOPBOARD_LOG_FORMAT: json

x-often: &often { interval: 5s, timeout: 5s, retries: 3, start_period: 30s }

services:
  proxy:
    image: nginxinc/nginx-unprivileged:stable-alpine
    restart: unless-stopped
    ports: ["${TOPBOARD_PORT:-8080}:8080"]
    networks: [outside, inside]
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]
    ulimits: { nofile: 65536 }
    depends_on:
      server: { condition: service_healthy }
    healthcheck:
      <<: *often
      test: ["CMD", "wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/healthz"]

  server:
    <<: *topboard
    command: ["serve", "--no-workers", "--host", "0.0.0.0", "--port", "8080", "--data", "/data"]
    environment:
      <<: *environment
      TOPBOARD_DIRECTOR_KEY: ${TOPBOARD_DIRECTOR_KEY:?set TOPBOARD_DIRECTOR_KEY to a long random text}
      TOPBOARD_PUBLIC_URL: ${TOPBOARD_PUBLIC_URL:-}
      FORWARDED_ALLOW_IPS: "*" # from outside, only the proxy can reach a server
    volumes: ["backups:/data"]
    ulimits: { nofile: 65536 }
    healthcheck:
      <<: *often
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/healthz')"]

  worker:
    <<: *topboard
    command: ["worker", "--metrics-host", "0.0.0.0", "--metrics-port", "8080"]
    environment: *environment
    healthcheck:
      <<: *often
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/metrics')"]

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    networks: [inside]
    command: ["redis-server", "--requirepass", "${REDIS_PASSWORD}", "--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes: ["redis:/data"]
    healthcheck:
      <<: *often
      test: ["CMD", "sh", "-c", "redis-cli -h 127.0.0.1 -p 6379 ping | grep -q PONG"]

networks:
  outside:
  inside: { internal: true }

volumes:
  redis:
  backups:
