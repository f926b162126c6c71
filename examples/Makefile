# Debian's python3-* packages are for Debian's interpreter, which may not be the first on PATH.
export PYTHON ?= /usr/bin/python3
PROTOS := $(wildcard $(patsubst %,../proto/corazones/%/v1/*.proto,game account lobby table rating))
LINTERS := ../bin/python-lint/bin

.PHONY: all go python typescript released lint test

all: go python typescript

go:
	go build -o ../bin/example-bot ./go

python:
	$(PYTHON) -m grpc_tools.protoc -I ../proto --python_out=python --grpc_python_out=python \
		--mypy_out=quiet:python --mypy_grpc_out=quiet:python $(PROTOS)

typescript: typescript/node_modules/.package-lock.json
	$(MAKE) -C .. bin/buf
	cd typescript && npm run --silent generate && npm run --silent build

typescript/node_modules/.package-lock.json: typescript/package-lock.json
	cd typescript && npm ci

# The last release's bots, with code generated from its protos and the libraries that are installed here.
# The Go bot is built twice: with its own pkg/client, as people run it, and with this one, as they rebuild it.
RELEASED := ../bin/released-bots
RELEASED_PROTOS := ../bin/released/proto
released: typescript/node_modules/.package-lock.json
	$(MAKE) -C .. bin/buf bin/released/go.mod
	rm -rf $(RELEASED) && cp -R ../test/released/testdata/examples $(RELEASED)
	go -C ../bin/released build -buildvcs=false -o $(abspath $(RELEASED))/as-built ./examples/go
	go build -o $(RELEASED)/rebuilt ../test/released/testdata/examples/go
	$(PYTHON) -m grpc_tools.protoc -I $(RELEASED_PROTOS) --python_out=$(RELEASED)/python \
		--grpc_python_out=$(RELEASED)/python $(RELEASED_PROTOS)/corazones/*/v1/*.proto
	ln -s $(CURDIR)/typescript/node_modules $(RELEASED)/typescript/
	cd typescript && ../../bin/buf generate ../$(RELEASED_PROTOS) --output ../$(RELEASED)/typescript
	cd $(RELEASED)/typescript && npm run --silent build

lint: all $(LINTERS)
	cd python && ../$(LINTERS)/ruff format --diff bot.py && ../$(LINTERS)/ruff check bot.py
	cd python && ../$(LINTERS)/mypy bot.py
	cd typescript && npm run --silent lint

# Debian 12 has neither ruff nor protobuf's type stubs.
$(LINTERS):
	micromamba create --quiet --yes --prefix $(abspath $(LINTERS)/..) -c conda-forge ruff=0.16 mypy=2.3 protobuf types-protobuf=7

test: all released
	go test -tags examples -count=1 .
