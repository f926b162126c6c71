version: v2
clean: true
inputs:
  - directory: ../../proto
    exclude_paths:
      - ../../proto/corazones/cluster
      - ../../proto/corazones/stored
plugins:
  - local: node_modules/.bin/protoc-gen-es
    out: gen
    opt: [target=ts, import_extension=js]
