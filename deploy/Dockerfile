# Build from the root of the repository: docker build -f deploy/Dockerfile -t corazones .
ARG GO_IMAGE=docker.io/library/golang:1.26

FROM --platform=$BUILDPLATFORM $GO_IMAGE AS build
ARG TARGETARCH
ARG VERSION
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    mkdir -p /out/data && \
    CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /out/corazones ./cmd/corazones

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /src/LICENSE /
COPY --from=build /out/corazones /usr/local/bin/
# Only a process with every role writes anything, and only here.
COPY --from=build --chown=65532:65532 /out/data /data
WORKDIR /data
ENV PATH=/usr/local/bin CORAZONES_DATA_DIR=/data
USER 65532:65532
EXPOSE 8080 50051
ENTRYPOINT ["corazones"]
CMD ["serve"]
