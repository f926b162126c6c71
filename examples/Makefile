# Debian's python3-* packages are for Debian's interpreter, which may not be the first on PATH.
export PYTHON ?= /usr/bin/python3
PROTOS := $(wildcard $(patsubst %,../proto/corazones/%/v1/*.proto,game account lobby table rating))
LINTERS := ../bin/python-lint/bin

.PHONY: all go python typescript lint test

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

lint: all $(LINTERS)
	cd python && ../$(LINTERS)/ruff format --diff bot.py && ../$(LINTERS)/ruff check bot.py
	cd python && ../$(LINTERS)/mypy bot.py
	cd typescript && npm run --silent lint

# Debian 12 has neither ruff nor protobuf's type stubs.
$(LINTERS):
	micromamba create --quiet --yes --prefix $(abspath $(LINTERS)/..) -c conda-forge ruff=0.16 mypy=2.3 protobuf types-protobuf=7

test: all
	go test -tags examples -count=1 .
