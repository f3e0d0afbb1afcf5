# One image for every process of the site. docs/operating.md says how to run it.
FROM python:3.11-slim-bookworm

# The sandbox's library, and the toolchains that bots are built and run with.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        libseccomp2 nodejs gcc g++ libc6-dev rustc default-jdk-headless \
    && rm -rf /var/lib/apt/lists/*

# The hook compiles the engine. A bot can't write bytecode and this base image has none, so
# without `compileall` each start of a Python bot would compile all that it imports.
COPY . /tmp/source
RUN cd /tmp/source \
    && pip install --no-cache-dir uv \
    && HATCH_BUILD_HOOKS_ENABLE=1 uv pip install --system --no-cache \
        --constraints constraints.txt --build-constraints constraints.txt . \
    && cd / && rm -rf /tmp/source \
    && (python -m compileall -qq -j 0 /usr/local/lib/python3.11 || true)

RUN useradd --uid 1000 --home-dir /data arena \
    && install --directory --owner arena --group arena --mode 700 /data
USER arena
WORKDIR /data
ENV ARENA_DATA=/data ARENA_LOG_FORMAT=json PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["crapette-site", "up", "--host", "0.0.0.0"]
