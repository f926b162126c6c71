version: v2
plugins:
  - local: [go, tool, protoc-gen-go]
    out: .
    opt: module=github.com/corazones-online/corazones
  - local: bin/protoc-gen-go-grpc
    out: .
    opt: module=github.com/corazones-online/corazones
  - local: [go, run, ./tools/reference]
    out: docs
    strategy: all
