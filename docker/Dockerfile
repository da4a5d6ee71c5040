# From the project's root:
#   docker build -f docker/Dockerfile -t offstage .
#   export OFFSTAGE_TOKEN=$(openssl rand -hex 32)
#   docker run --rm -p 127.0.0.1:8080:8080 -e OFFSTAGE_TOKEN offstage
# docs/guides/deployment.md has the volumes and NVIDIA.
ARG BASE=debian:13-slim

FROM ${BASE} AS build
COPY scripts/packages scripts/packages.txt /src/scripts/
RUN apt-get update \
 && apt-get install -y --no-install-recommends $(/src/scripts/packages build package)
COPY . /src
RUN cmake -S /src -B /src/build -G Ninja -DOFFSTAGE_TESTS=OFF \
 && cmake --build /src/build --target package --parallel "$(nproc)"

FROM ${BASE}
COPY --from=build /src/build/offstage_*.deb /tmp/
# curl is for the health check. With a font cache in the image, no worker has to scan the fonts.
# EGL finds NVIDIA's driver by a file that not every container toolkit brings; no driver, no harm.
RUN apt-get update \
 && apt-get install -y --no-install-recommends /tmp/offstage_*.deb curl \
 && rm -rf /var/lib/apt/lists/* /tmp/offstage_*.deb \
 && fc-cache --system-only \
 && echo '{"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_nvidia.so.0"}}' \
      >/usr/share/glvnd/egl_vendor.d/10_nvidia.json \
 && useradd --uid 10001 --no-create-home --home-dir /tmp offstage \
 && mkdir /assets /store \
 && chown offstage: /store
# Mesa finds these only on a processor with the same features as the one that builds the image.
COPY --from=build /src/docker/compile-shaders /src/docker/entrypoint /opt/offstage/
COPY --from=build /src/examples /tmp/examples
RUN /opt/offstage/compile-shaders /opt/offstage/shaders /tmp/examples/*.json \
 && rm -r /tmp/examples
USER 10001:10001
# /tmp takes Mesa's shader cache, so the rest of the image can be read-only.
# NVIDIA's container toolkit mounts its EGL driver only if asked for "graphics".
ENV OFFSTAGE_LISTEN=0.0.0.0:8080 OFFSTAGE_ASSETS=/assets OFFSTAGE_STORE=/store \
    XDG_CACHE_HOME=/tmp NVIDIA_DRIVER_CAPABILITIES=graphics,utility
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=20s \
  CMD curl --fail --silent --noproxy '*' "http://127.0.0.1:${OFFSTAGE_LISTEN##*:}/readyz"
ENTRYPOINT ["/opt/offstage/entrypoint"]
CMD ["serve"]
