MODULE := github.com/corazones-online/corazones
# Both modules: ./... alone stops at the engine's go.mod.
PACKAGES := ./... $(MODULE)/pkg/engine/...
TESTFLAGS ?=

.PHONY: help run build test chaos deploy-test examples-test bench bench-parts bench-processes bench-crowd bench-visit bench-embedded bench-tournaments bench-reviews bench-verdicts bench-abuse dist lint breaking baseline generate web web-lint web-test tidy pin

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z\/-]+:.*## / { printf "  %-20s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: build ## Serve everything in one process, with its data in ./corazones-data
	exec bin/corazones serve $(FLAGS)

build: ## Build bin/corazones
	CGO_ENABLED=0 go build -o bin/corazones ./cmd/corazones

# Most tests wait more than they compute, so more run at once than there are cores.
test: ## Run the tests, and say which were skipped and why
	tools/test-summary -parallel 6 $(TESTFLAGS) $(PACKAGES)

bench: bench-parts build ## Benchmark the parts, then the whole service under load
	tools/bench-service $(LOAD)

bench-parts: ## Benchmark the engine, a move (on CORAZONES_TEST_REDIS) and its fan-out
	go test -run '^$$' -bench 'Hand|Move|FanOut' -benchmem $(TESTFLAGS) $(MODULE)/pkg/engine ./services/table/...

bench-processes: ## Benchmark deployments and busy neighbours; needs Redis and PostgreSQL installed
	go test -run '^$$' -bench 'Deployment|Neighbours' -benchtime 1x -timeout 1h $(TESTFLAGS) ./test/bench

bench-crowd: ## Benchmark 10,000 browsers in one process of 1 GiB; needs Redis and PostgreSQL installed
	go test -run '^$$' -bench Crowd -benchtime 1x -timeout 1h $(TESTFLAGS) ./test/bench

bench-embedded: ## Benchmark the embedded stores beside real ones; needs Redis and PostgreSQL installed
	go test -run '^$$' -bench Embedded -benchtime 1x -timeout 1h $(TESTFLAGS) ./test/bench

bench-tournaments: ## Benchmark tournaments of 100 and 1,000 entrants; needs Redis and PostgreSQL installed
	go test -run '^$$' -bench Tournament -benchtime 1x -timeout 1h $(TESTFLAGS) ./test/bench

bench-reviews: ## Benchmark 500 tables beside fifty reviews; needs Redis and PostgreSQL installed
	go test -run '^$$' -bench Reviews -benchtime 1x -timeout 1h $(TESTFLAGS) ./test/bench

bench-verdicts: ## Benchmark one seat's review, and check its verdicts against the true deals
	go test -run '^$$' -bench Seat -benchtime 20x -cpu 1 $(TESTFLAGS) ./internal/platform/review
	go test -run '^$$' -bench 'Mistakes|FalseAlarms' -benchtime 1x -timeout 1h $(TESTFLAGS) ./internal/platform/review

bench-abuse: ## Measure the server's peak memory under each abuse (see docs/limits.md)
	go test -run '^$$' -bench Abuse -benchtime 1x -timeout 1h $(TESTFLAGS) ./test/abuse

VERSION = $(shell git describe --tags --always --dirty)
dist: ## Build archives for Linux, macOS and Windows in dist/
	tools/dist $(VERSION)

examples-test: ## Lint the example bots, and have them and the released ones play; needs Python, Node and micromamba
	$(MAKE) -C examples lint test

deploy-test: ## Test the image, the manifests, the units, the alerts and the backups; .ci/deploy installs what it needs
	go test -tags deploy -count=1 -parallel=4 -timeout=20m $(TESTFLAGS) ./test/deploy

chaos: ## Play 1,000 games and some tournaments through faults, and run the long outages (see docs/faults.md)
	go test ./test/chaos -v -count=1 -timeout=1h -parallel=3 -long -seed=$(or $(SEED),1)
	go test ./test/processes -count=1 -long

lint: bin/buf bin/golangci-lint ## Run go vet, golangci-lint and buf lint
	go vet $(PACKAGES)
	bin/golangci-lint run ./... ./pkg/engine/...
	bin/buf lint
	bin/buf format --diff --exit-code

BASELINE := proto/released.binpb
RELEASED := test/released/testdata
RELEASED_BOTS := $(addprefix examples/,go/main.go python/bot.py typescript/bot.ts typescript/package.json typescript/tsconfig.json)

# The commands, routes and metrics of the release are checked by make test.
breaking: bin/buf bin/apidiff bin/released/go.mod ## Check that proto/ and pkg/ break nothing of the last release
	bin/buf breaking --against $(BASELINE)
	tools/go-breaking bin/released
	for file in $(RELEASED_BOTS); do cmp bin/released/$$file $(RELEASED)/$$file || exit; done

# With CI set, a test that lacks a real store fails instead of skipping.
baseline: breaking ## At a release: make the last commit what later changes may not break
	@git diff --quiet HEAD || { echo 'Commit your changes first.'; exit 1; }
	CI=true go test -count=1 -run Released ./cmd/corazones ./test/released -baseline
	bin/buf build --exclude-source-info --output $(BASELINE)
	git archive HEAD $(RELEASED_BOTS) | tar -x -C $(RELEASED)
	git rev-parse HEAD >$(RELEASED)/commit

# The source of the last release.
bin/released/go.mod: $(RELEASED)/commit
	rm -rf $(@D) && mkdir -p $(@D)
	git archive $$(cat $<) | tar -x -m -C $(@D)

# The release's bots on today's engine, whose views can be built from the arena's questions.
bin/released-player: tools/released-player/main.go bin/released/go.mod ## Build the last release's bots as a player for the arena
	sed 's|\./pkg/engine|../../pkg/engine|' bin/released/go.work >bin/released/player.work
	GOWORK=$(CURDIR)/bin/released/player.work go -C bin/released build -o $(CURDIR)/$@ $(CURDIR)/$<

generate: bin/buf bin/protoc-gen-go-grpc ## Regenerate the Go code of proto/, and docs/reference.md
	bin/buf format --write
	bin/buf generate

# Only these three need Node. The bundle that they build is committed.
WEB := services/gateway/web

web: bin/buf $(WEB)/node_modules ## Regenerate the browser client's types and rebuild its bundle
	bin/buf generate --template $(WEB)/buf.gen.yaml
	npm --prefix $(WEB) run build

web-lint: bin/buf $(WEB)/node_modules ## Lint the browser client, and check that its types and bundle are current
	npm --prefix $(WEB) run lint
	bin/buf generate --template $(WEB)/buf.gen.yaml --output bin/web-types
	diff -r bin/web-types/$(WEB)/src/gen $(WEB)/src/gen || { echo 'The types are not current: run make web.'; exit 1; }
	npm --prefix $(WEB) run build -- --check

web-test: build $(WEB)/node_modules ## Play against bin/corazones in Chromium, and the main journey also in Firefox and on replicas
	npm --prefix $(WEB) test

bench-visit: build $(WEB)/node_modules ## Time a first visit on a slow phone, in Chromium
	npm --prefix $(WEB) run bench

$(WEB)/node_modules: $(WEB)/package-lock.json
	npm --prefix $(WEB) ci
	touch $@

# The root module requires the engine at a real commit, so that go install works without go.work.
# These two targets look that commit up in this repository.
FROM_HERE = GOWORK=off GOPRIVATE=$(MODULE) GIT_CONFIG_COUNT=1 GIT_CONFIG_VALUE_0=https://$(MODULE) \
	GIT_CONFIG_KEY_0='url.$(shell git rev-parse --path-format=absolute --git-common-dir).insteadOf'

tidy: ## Tidy go.mod and go.sum
	$(FROM_HERE) go mod tidy

pin: ## Require pkg/engine at its last commit on main; run it after changing the engine
	$(FROM_HERE) go get $(MODULE)/pkg/engine@$$(git log -1 --format=%H main -- pkg/engine)
	$(FROM_HERE) go mod tidy
	sed -i.bak '/^replace/d' go.work && rm go.work.bak
	go work edit -replace $(MODULE)/pkg/engine@$$(awk '/pkg\/engine v/ { print $$NF }' go.mod)=./pkg/engine

# Tools have modules of their own, so that building and testing never download them.
bin/buf bin/protoc-gen-go-grpc: tools/buf/go.mod
	GOWORK=off GOBIN=$(CURDIR)/bin go -C tools/buf install tool

bin/golangci-lint: tools/lint/go.mod
	GOWORK=off GOBIN=$(CURDIR)/bin go -C tools/lint install tool

bin/apidiff: tools/apidiff/go.mod
	GOWORK=off GOBIN=$(CURDIR)/bin go -C tools/apidiff install tool
