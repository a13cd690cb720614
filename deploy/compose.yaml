# The whole system on one machine, each role a container, for trying it out. See docs/deploying.md.
# A setting with no value here is taken from your shell or from deploy/.env, and otherwise has its default.
name: registrar

x-settings: &settings
  REGISTRAR_POSTGRES_URL: postgres://registrar:${POSTGRES_PASSWORD:-only-for-this-machine}@postgres:5432/registrar?sslmode=disable
  REGISTRAR_REDIS_URL: redis://redis:6379
  REGISTRAR_KAFKA_BROKERS: kafka:9092
  REGISTRAR_KAFKA_REPLICAS: 1
  REGISTRAR_TEMPORAL_ADDRESS: temporal:7233
  REGISTRAR_TEMPORAL_UI_URL: http://127.0.0.1:8233
  REGISTRAR_SERVICE_KEY: ${REGISTRAR_SERVICE_KEY:-only-for-this-machine}
  REGISTRAR_PUBLIC_URL: ${REGISTRAR_PUBLIC_URL:-http://127.0.0.1:8080}
  REGISTRAR_LISTEN: :8080
  REGISTRAR_METRICS_LISTEN: :9090
  REGISTRAR_LOG_FORMAT: json
  REGISTRAR_LOG_LEVEL:
  REGISTRAR_GRADES:
  REGISTRAR_PROFILES:
  REGISTRAR_RECEIPT_DAYS:
  REGISTRAR_AUDIT_TOPICS:
  REGISTRAR_EVENT_RETRY_DELAYS:

x-registrar: &registrar
  image: registrar:local
  pull_policy: never
  environment: *settings
  read_only: true
  tmpfs: ["/tmp:mode=1777"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-role: &role
  <<: *registrar
  restart: unless-stopped
  stop_grace_period: 20s
  depends_on: &stores-are-ready
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}
    temporal: {condition: service_healthy}
  healthcheck:
    test: [CMD, registrar, health]
    interval: 5s
    timeout: 5s
    start_period: 1m

services:
  postgres:
    image: postgres:18.1
    restart: unless-stopped
    command: [postgres, -c, max_connections=200, -c, shared_buffers=256MB, -c, max_wal_size=4GB]
    shm_size: 256mb
    environment:
      POSTGRES_USER: registrar
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-only-for-this-machine}
      POSTGRES_DB: registrar
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      # Over TCP, which the server that sets up a new volume does not listen on.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, registrar]
      interval: 5s
      start_period: 1m

  # It keeps nothing, since the ledger is rebuilt after every restart.
  redis:
    image: redis:8.2.2
    restart: unless-stopped
    command: [redis-server, --save, "", --appendonly, "no", --maxmemory-policy, noeviction]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  kafka:
    image: apache/kafka:4.1.1
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:9092", --list]
      interval: 15s
      timeout: 15s
      start_period: 1m

  # Temporal's development server, which has the UI built in.
  temporal:
    image: temporalio/temporal:1.7.3
    restart: unless-stopped
    command: [server, start-dev, --ip, 0.0.0.0, --db-filename, /home/temporal/temporal.db, --sqlite-pragma, journal_mode=WAL]
    volumes: ["temporal:/home/temporal"]
    ports: ["127.0.0.1:8233:8233"]
    healthcheck:
      test: [CMD, temporal, operator, cluster, health, --address, "127.0.0.1:7233"]
      interval: 5s
      start_period: 1m

  # It also builds the image, and every role waits for it.
  migrate:
    <<: *registrar
    build: {context: .., dockerfile: deploy/Dockerfile}
    pull_policy: build
    command: [migrate]
    environment:
      <<: *settings
      REGISTRAR_FIRST_ADMIN:
    depends_on:
      postgres: {condition: service_healthy}
      kafka: {condition: service_healthy}

  worker:
    <<: *role
    command: [serve, --roles, worker]
    deploy: {replicas: 2}
    environment:
      <<: *settings
      REGISTRAR_KAFKA_RETENTION_DAYS:
      REGISTRAR_AUDIT_RETENTION_DAYS:
      REGISTRAR_NOTIFICATION_RETENTION_DAYS:

  audit:
    <<: *role
    command: [serve, --roles, audit]

  notifications:
    <<: *role
    command: [serve, --roles, notifications]
    environment:
      <<: *settings
      # Email is off without the first. See docs/email.md.
      REGISTRAR_SMTP_URL:
      REGISTRAR_MAIL_FROM:
      REGISTRAR_MAIL_RATE:
      REGISTRAR_MAIL_CONNECTIONS:

  enrollment:
    <<: *role
    command: [serve, --roles, enrollment]

  course:
    <<: *role
    command: [serve, --roles, course]

  gateway:
    <<: *role
    command: [serve, --roles, gateway]
    environment:
      <<: *settings
      REGISTRAR_ENROLLMENT_URLS: http://enrollment:8080
      REGISTRAR_COURSE_URLS: http://course:8080
      REGISTRAR_CORS_ORIGINS:
      REGISTRAR_ENROLL_RATE:
      REGISTRAR_ENROLL_BURST:
      REGISTRAR_OTHER_RATE:
      REGISTRAR_OTHER_BURST:
      # Sign-in is off without the first. See docs/sign-in.md.
      REGISTRAR_OIDC_ISSUER:
      REGISTRAR_OIDC_AUDIENCE:
      REGISTRAR_OIDC_USER_CLAIM:
      REGISTRAR_OIDC_CLIENT_ID:
      REGISTRAR_OIDC_CLIENT_SECRET:
      REGISTRAR_OIDC_SCOPES:
      REGISTRAR_COOKIE_SECRET:
      REGISTRAR_SESSION_LIFETIME:
      # These are where a published port's connections come from: this network's gateway, or Docker Desktop's.
      # So while sign-in is off, whoever can reach the port can be any user, an admin too, by sending X-User-Id.
      # Turn sign-in on before you publish it on anything but loopback.
      REGISTRAR_TRUSTED_PROXIES: ${REGISTRAR_TRUSTED_PROXIES:-172.29.80.1,192.168.65.1}
    ports: ["127.0.0.1:8080:8080"]
    depends_on:
      <<: *stores-are-ready
      enrollment: {condition: service_healthy}
      course: {condition: service_healthy}

networks:
  default:
    ipam:
      config:
        - {subnet: 172.29.80.0/24, gateway: 172.29.80.1}

volumes:
  postgres:
  kafka:
  temporal:
