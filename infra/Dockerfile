# One image for `clausewise`, the Dask scheduler and workers, and Chroma. From the repository's root:
#   docker build -f infra/Dockerfile -t clausewise .
# llama.cpp is compiled for the CPU that builds the image, so build it where `serve` will run.
FROM python:3.11-slim-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends build-essential && rm -rf /var/lib/apt/lists/*
# uv.lock fixes what is installed, whichever uv reads it.
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/clausewise UV_PYTHON_DOWNLOADS=never UV_NO_CACHE=1
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --extra cluster --no-install-project
COPY . .
RUN uv sync --locked --no-dev --extra cluster --no-editable

FROM python:3.11-slim-bookworm
# The user must be able to read the contracts and write the reports on the host.
ARG USER_ID=1000
RUN apt-get update && apt-get install -y --no-install-recommends libgl1 libglib2.0-0 libgomp1 tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --no-log-init --uid "$USER_ID" --create-home clausewise \
    && install -d -o clausewise -m 700 /data /models /vectors /reports
COPY --from=build /opt/clausewise /opt/clausewise
# Clausewise turns telemetry off as it loads, but Chroma's server never loads it.
ENV PATH=/opt/clausewise/bin:$PATH CLAUSEWISE_HOME=/data CLAUSEWISE_MODELS=/models \
    ANONYMIZED_TELEMETRY=False DO_NOT_TRACK=1 ORT_DISABLE_TELEMETRY=1
USER $USER_ID
WORKDIR /home/clausewise
CMD ["clausewise", "--help"]
