# From the top of the repository: docker build -f configs/deploy/Dockerfile -t hawser .

FROM debian:12-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends make ca-certificates
WORKDIR /source
COPY . .
# VIEWER=0 leaves the browser viewer out, and needs no npm.
ARG VIEWER=1
RUN make deb VIEWER=$VIEWER

FROM debian:12-slim
COPY --from=build /source/build/*.deb /tmp/
RUN apt-get update && apt-get install --yes --no-install-recommends /tmp/*.deb && \
    rm -rf /tmp/*.deb /var/lib/apt/lists/* && \
    install -d -o 10001 -g 10001 /var/lib/hawser
USER 10001:10001
WORKDIR /var/lib/hawser
EXPOSE 7777/udp 8000/tcp

# It refuses to start without HAWSER_KEY and HAWSER_API_KEY, or files that hold them.
ENTRYPOINT ["hawser"]
CMD ["serve", "--listen=0.0.0.0:7777", "--http=0.0.0.0:8000", "--log-format=json"]
