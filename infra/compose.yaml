# A scheduled archive with Prefect on Postgres, a Chroma server and a Dask cluster. See docs/serving.md.
name: clausewise

x-confined: &confined
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-clausewise: &clausewise
  <<: *confined
  build:
    context: ..
    dockerfile: infra/Dockerfile
    args:
      USER_ID: ${USER_ID:-1000}

services:
  serve:
    <<: *clausewise
    # Add --party, --playbook or --model here. 0.0.0.0 is the container's own interfaces.
    command:
      - clausewise
      - serve
      - /contracts
      - --out=/reports
      - --cron=${CRON:-0 2 * * *}
      - --cluster=tcp://scheduler:8786
      - --host=0.0.0.0
    environment:
      CLAUSEWISE_SERVE_PASSWORD: ${CLAUSEWISE_SERVE_PASSWORD:?set it to the password for the UI}
      CLAUSEWISE_PREFECT_DATABASE: postgresql://prefect@postgres/prefect
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it to a password for the database}
      CLAUSEWISE_CHROMA_URL: http://chroma:8000
      TZ: ${TZ:?set it to the time zone of the schedule, such as Asia/Shanghai}
    ports: ["127.0.0.1:4200:4200"]
    volumes:
      - type: bind
        source: ${CONTRACTS:?set it to the folder of contracts}
        target: /contracts
        read_only: true
        bind: {create_host_path: false}
      - type: bind
        source: ${REPORTS:?set it to a folder for the reports}
        target: /reports
        bind: {create_host_path: false}
      - data:/data
      - models:/models
    networks: [outside, database, vectors, cluster]
    stop_grace_period: 90s
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:4200/api/health', timeout=5)"]
      start_period: 2m
    depends_on:
      postgres: {condition: service_healthy}
      chroma: {condition: service_started}
      worker: {condition: service_started}

  postgres:
    <<: *confined
    image: postgres:15
    user: postgres
    environment:
      POSTGRES_USER: prefect
      POSTGRES_DB: prefect
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a password for the database}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [database]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=prefect]
      interval: 5s
      retries: 12

  # Chroma and Dask have no passwords, so they publish no port and their networks have no way in or out.
  chroma:
    <<: *clausewise
    command: [chroma, run, --path=/vectors, --host=0.0.0.0, --port=8000]
    volumes: ["vectors:/vectors"]
    networks: [vectors]

  scheduler:
    <<: *clausewise
    command: [dask, scheduler, --host=scheduler, --port=8786, --no-dashboard, --dashboard-address=127.0.0.1:0]
    networks: [cluster]

  worker:
    <<: *clausewise
    command:
      - dask
      - worker
      - tcp://scheduler:8786
      - --nthreads=1
      - --local-directory=/tmp
      - --no-dashboard
      - --dashboard-address=127.0.0.1:0
    environment:
      CLAUSEWISE_OCR_THREADS: "1"
    tmpfs: [/tmp]  # where a contract lies while it is read
    networks: [cluster]
    deploy:
      replicas: ${WORKERS:-2}
    depends_on: [scheduler]

networks:
  outside: {}  # for the published port, and for fetching the models once
  database: {internal: true}
  vectors: {internal: true}
  cluster: {internal: true}

volumes:
  data: {}
  models: {}
  postgres: {}
  vectors: {}
