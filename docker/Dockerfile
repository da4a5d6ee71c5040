# From the project's root:
#   docker build -f docker/Dockerfile -t offstage .
#   docker run --rm -p 127.0.0.1:8080:8080 -v "$PWD/images:/assets:ro" offstage
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/packages scripts/packages.txt scripts/
RUN apt-get update \
 && apt-get install -y --no-install-recommends dpkg-dev $(scripts/packages build)
COPY CMakeLists.txt ./
COPY cmake cmake
COPY protocol protocol
COPY renderer renderer
COPY server server
RUN cmake -S . -B build -G Ninja -DOFFSTAGE_TESTS=OFF \
 && cmake --build build --parallel "$(nproc)" \
 && strip build/offstage
# The packages of the linked libraries, and those of what the binary opens as it runs.
RUN mkdir debian && touch debian/control \
 && dpkg-shlibdeps -O build/offstage >linked \
 && sed 's/^shlibs:Depends=//' linked >depends \
 && scripts/packages runtime >>depends

FROM ${BASE}
COPY --from=build /src/depends /tmp/depends
RUN apt-get update \
 && xargs -d '\n' -a /tmp/depends apt-get satisfy -y --no-install-recommends \
 && rm -rf /var/lib/apt/lists/* /tmp/depends \
 && useradd --uid 10001 --create-home offstage \
 && mkdir /assets
COPY --from=build /src/build/offstage /usr/local/bin/offstage
USER 10001
ENV OFFSTAGE_LISTEN=0.0.0.0:8080 OFFSTAGE_ASSETS=/assets
EXPOSE 8080
ENTRYPOINT ["offstage"]
CMD ["serve"]
