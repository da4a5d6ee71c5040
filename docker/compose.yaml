# Two replicas on one store, behind nginx.
#   export OFFSTAGE_TOKEN=$(openssl rand -hex 32)
#   docker compose -f docker/compose.yaml up --build --wait
name: offstage

x-replica: &replica
  build: {context: .., dockerfile: docker/Dockerfile}
  environment:
    OFFSTAGE_TOKEN: ${OFFSTAGE_TOKEN:?set it to the output of openssl rand -hex 32}
    # For a store on S3, set S3_STORE to s3://BUCKET/PREFIX, and these AWS_* variables.
    OFFSTAGE_STORE: ${S3_STORE:-/store}
    AWS_ACCESS_KEY_ID:
    AWS_SECRET_ACCESS_KEY:
    AWS_SESSION_TOKEN:
    AWS_REGION:
    AWS_ENDPOINT_URL:
  volumes: [store:/store]
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  # Time to answer the requests that were accepted.
  stop_grace_period: 60s

services:
  # nginx.conf names each replica.
  replica-1: *replica
  replica-2: *replica

  nginx:
    image: nginx:stable
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    restart: unless-stopped
    # nginx looks the names up once, so it restarts when a replica is made anew.
    depends_on:
      replica-1: {condition: service_healthy, restart: true}
      replica-2: {condition: service_healthy, restart: true}

volumes:
  store:
