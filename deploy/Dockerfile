# From the top of the checkout: docker build -f deploy/Dockerfile -t registrar .
FROM --platform=$BUILDPLATFORM golang:1.26.8 AS build
WORKDIR /src
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /out/registrar ./cmd/registrar

# The binary, and the authorities that TLS trusts. There is no shell.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/registrar /usr/local/bin/registrar
ENV PATH=/usr/local/bin
USER 65532:65532
ENTRYPOINT ["registrar"]
CMD ["serve"]
