# Team mode, for a TLS proxy on the same host. Not built or run yet: see docs/reference/deployment.md.
# Put DITTOGRAPH_URL, DITTOGRAPH_SECRET_KEY and POSTGRES_PASSWORD (letters and digits) in a file named .env.
x-dittograph: &dittograph
  build: .
  init: true
  restart: unless-stopped
  environment:
    DITTOGRAPH_URL: ${DITTOGRAPH_URL:?}
    DITTOGRAPH_SECRET_KEY: ${DITTOGRAPH_SECRET_KEY:?}
    DATABASE_URL: postgres://dittograph:${POSTGRES_PASSWORD:?}@postgres/dittograph
    CELERY_BROKER_URL: redis://redis/0
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *dittograph
    command: dittograph serve --host 0.0.0.0 --no-worker
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["web-cache:/home/dittograph/.cache"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/health/')"]
      start_period: 60s

  worker:
    <<: *dittograph
    command: celery -A dittograph.celery worker --concurrency 2
    volumes: ["worker-cache:/home/dittograph/.cache"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: dittograph
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, dittograph]
      interval: 3s

  # It only wakes workers, so it keeps nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  database:
  web-cache:
  worker-cache:
