name: svod

x-svod: &svod
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  env_file: .env
  environment: &environment
    DATABASE_URL: postgres://svod@postgres/svod
    # Apart from the address, where some characters would need escaping.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?copy example.env to .env and choose a password}
    REDIS_URL: redis://redis
    # A proxy on the host reaches the site from the network's gateway.
    SVOD_PROXY: ${SVOD_PROXY:-172.29.84.1}
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *svod
    command: [serve, --network, --processes, "${PROCESSES:-2}"]
    ports:
      - ${LISTEN:-127.0.0.1:8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 5m

  worker:
    <<: *svod
    command: [worker]
    environment:
      <<: *environment
      OMP_NUM_THREADS: ${OMP_NUM_THREADS:-1}
    stop_grace_period: 1m
    deploy:
      replicas: ${WORKERS:-2}

  gpu-worker:
    <<: *svod
    profiles: [gpu]
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      args:
        PIP_EXTRA_INDEX_URL: ""
    command: [worker]
    environment:
      <<: *environment
      SVOD_DEVICE: cuda
    stop_grace_period: 1m
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]

  postgres:
    image: postgres:15
    restart: unless-stopped
    # By default a failed statement is logged whole, with any essay in it.
    command: [postgres, -c, max_connections=300, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: svod
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: the server that creates the database answers on the socket only, and then stops.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, svod]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.84.0/24
          gateway: 172.29.84.1

volumes:
  data:
  database:
