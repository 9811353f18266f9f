# docs/operations.md says how to make the four secrets that this file needs.
name: entrawl

x-entrawl: &entrawl
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
    searxng: { condition: service_started }
  environment: &settings
    ENTRAWL_DATABASE_URL: postgresql://entrawl:${POSTGRES_PASSWORD:?}@postgres/entrawl
    ENTRAWL_REDIS_URL: redis://:${REDIS_PASSWORD:?}@redis:6379/0
    ENTRAWL_SOURCES__SEARXNG__URL: http://searxng:8080
    ENTRAWL_CONTACT: ${ENTRAWL_CONTACT:-}

services:
  web:
    <<: *entrawl
    command: [serve, --no-workers, --host, 0.0.0.0, --port, "8080"]
    ports: ["127.0.0.1:8080:8080"]
    environment:
      <<: *settings
      ENTRAWL_TOKEN: ${ENTRAWL_TOKEN:?}

  worker:
    <<: *entrawl
    command: [work, --fetchers, "1", --extractors, "2"]
    stop_grace_period: 40s # Longer than the drain.

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: entrawl
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["store:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, entrawl]
      interval: 2s
      retries: 30

  redis:
    image: redis:7.2-alpine
    restart: unless-stopped
    command: [redis-server, /etc/redis.conf]
    configs: [{ source: redis, target: /etc/redis.conf }]

  searxng:
    image: searxng/searxng:latest # It must keep up with the engines that it scrapes.
    restart: unless-stopped
    environment:
      SEARXNG_SECRET: ${SEARXNG_SECRET:?}
    volumes: ["./searxng.yml:/etc/searxng/settings.yml:ro"]

configs:
  # Nothing is saved: the queue is refilled from the store.
  redis:
    content: |
      requirepass ${REDIS_PASSWORD:?}
      save ""

volumes:
  store:
