# Run from the repository's root. The client is given the public API and nothing else.
version: v2
clean: true
inputs:
  - directory: proto
    exclude_paths:
      - proto/corazones/cluster
      - proto/corazones/stored
plugins:
  - local: services/gateway/web/node_modules/.bin/protoc-gen-es
    out: services/gateway/web/src/gen
    opt: target=ts
