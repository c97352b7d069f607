# From the top of a checkout, with DISCORD_TOKEN and POSTGRES_PASSWORD in .env:
#   docker compose --env-file .env -f deploy/compose.yaml up -d --build

name: aftermath

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?set DISCORD_TOKEN in .env}
      DATABASE_URL: postgresql://aftermath@database/aftermath
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      DATABASE_TIMEOUT: ${DATABASE_TIMEOUT:-}
      SHARD_COUNT: ${SHARD_COUNT:-}
      SHARD_IDS: ${SHARD_IDS:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 20s

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: aftermath
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, aftermath]
      interval: 5s
      retries: 12
    volumes:
      - campaigns:/var/lib/postgresql/data
    restart: unless-stopped

volumes:
  campaigns:
