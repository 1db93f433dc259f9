PREFIX ?= /usr/local
SWIFT_FLAGS ?= -Xswiftc -warnings-as-errors

# Some shells leave the tilde of PREFIX=~/.local as it is.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
RELEASE := .build/release
PROGRAMS := .build/programs
# Debug information takes time to make, and `make install` would strip it.
RELEASE_FLAGS := --configuration release -debug-info-format none
TREE := .build/tree
BROWSER_FILES := .build/browser
VENV := .build/venv
PEERS := .build/peers
# swift format opens all its files at once, and a user may usually open only 1,024.
SWIFT_FORMAT := find Package.swift Sources Tests Benchmarks Fuzz Examples -name .build -prune -o -name '*.swift' -print0 | xargs -0 -n 500 swift format
SUITES := bookworm trixie sid
SPACE := $(subst ,, )
NEED := scripts/install-packages.sh

.PHONY: docs test-unit sample build extension demo test lint format bench search check-first-release snapshots screenshots fuzz coverage package check-install check-packages check-desktops check-fresh tree install uninstall clean

# The programs in $(PROGRAMS) run without the toolchain.
build: extension
	swift build $(RELEASE_FLAGS)
	scripts/link-programs.sh $(RELEASE) $(PROGRAMS)

# The browser extension: a folder for Chromium, a file for Firefox, and an upload for each one's store.
extension:
	@$(NEED) build
	@python3 -B scripts/build_extension.py $(BROWSER_FILES)

demo:
	@$(NEED) build use
	@$(MAKE) --no-print-directory build
	@$(PROGRAMS)/fob demo

# One module or test: make test ONLY=FobVaultTests. No test may find your own security keys.
TEST = PCSCLITE_CSOCK_NAME=/nonexistent swift test $(SWIFT_FLAGS) $(if $(ONLY),--filter '$(ONLY)')
test: $(PEERS)/ready extension $(if $(filter-out Scenario%,$(ONLY)),,sample)
	@$(NEED) build use test
	$(TEST)

# The quick tests, which start none of Fob's programs and need no desktop.
test-unit: override ONLY := ^($(subst $(SPACE),|,$(notdir $(wildcard Tests/Unit/*))))\.
test-unit:
	@$(NEED) build test
	$(TEST)

# The libraries' documentation, into .build/docs. One of them: make docs ONLY=FobOTP
docs:
	@$(NEED) build
	swift build $(SWIFT_FLAGS)
	/usr/bin/python3 -B scripts/build_docs.py .build/debug .build/docs $(ONLY)

# Records what this version promises, in Tests/Release.
SNAPSHOTS = Tests/Release/$$(.build/debug/fob --version | cut -d ' ' -f 2)
snapshots: $(PEERS)/ready extension
	swift build $(SWIFT_FLAGS)
	mkdir -p $(SNAPSHOTS)
	$(PEERS)/bin/python -B Tests/Release/swift_api.py .build/debug >$(SNAPSHOTS)/swift-api.txt
	$(PEERS)/bin/python -B Tests/Release/commands.py .build/debug/fob >$(SNAPSHOTS)/commands.txt
	$(PEERS)/bin/python -B Tests/Release/json_fields.py .build/debug/fob >$(SNAPSHOTS)/json-fields.txt

# The example app, which is a separate package. The tests drive it.
sample:
	@$(NEED) build
	swift build $(SWIFT_FLAGS) --package-path Examples/mfa-app

# The tests' peers from PyPI. Debian's Python modules stay visible, because the desktop and card reader rigs need them.
$(PEERS)/ready: Tests/requirements.txt
	@$(NEED) test
	/usr/bin/python3 -m venv --system-site-packages $(PEERS)
	$(PEERS)/bin/pip install --quiet --no-warn-conflicts --requirement $<
	touch $@

lint: $(VENV)/ready
	$(SWIFT_FORMAT) lint --strict --parallel
	shellcheck --external-sources .ci/run scripts/*.sh packaging/install packaging/debian/*/* Tests/Scenarios/Desktops/*.sh
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --max-warnings 0 Sources Tests extension
	$(foreach script,$(shell find Sources extension -name '*.js'),tsc --allowJs --checkJs --noEmit --strict --target es2020 --skipLibCheck $(script) &&) true

format: $(VENV)/ready
	$(SWIFT_FORMAT) --in-place --parallel
	$(VENV)/bin/ruff format

$(VENV)/ready: scripts/lint-requirements.txt packages.txt
	@$(NEED) lint
	/usr/bin/python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --requirement $<
	touch $@

# One benchmark: make bench ONLY=listing
bench: build
	@$(NEED) bench
	/usr/bin/python3 -B Benchmarks/run.py $(PROGRAMS)/fob $(ONLY)

SECONDS ?= 30

# Checks the vault's rules in every order of events for SECONDS, and in random orders at the same time.
# Replay one random order: make search SEEDS=7
SEEDS ?= $(shell seq 20)
search: build
	folder=$$(mktemp -d -p /dev/shm); status=0; \
	$(RELEASE)/vault-search $$folder/random random 100 $(SEEDS) & \
	$(RELEASE)/vault-search $$folder/every every 99 $(SECONDS) $(ONLY) || status=1; \
	wait $$! || status=1; rm -rf $$folder; exit $$status

check-first-release: build
	scripts/check-first-release.sh $(PROGRAMS)/fob

# Fuzzes each parser for SECONDS, under the address sanitizer. One of them: make fuzz ONLY=imports SECONDS=600
FUZZ := .build/fuzz
fuzz:
	@$(NEED) build test
	/usr/bin/python3 -B Tests/Support/Peers/write_samples.py $(FUZZ)/inputs/imports
	FOB_FUZZ=1 swift build --scratch-path $(FUZZ) --configuration release -Xswiftc -enable-testing \
		--sanitize=fuzzer -Xswiftc -sanitize=fuzzer,address --product fuzz
	@set -e; for target in $(or $(ONLY),$$(ASAN_OPTIONS=detect_leaks=0 $(FUZZ)/release/fuzz)); do \
		echo "$$target"; \
		FOB_FUZZ=$$target PATH=/nonexistent SWIFT_BACKTRACE=enable=no ASAN_OPTIONS=detect_leaks=0 $(FUZZ)/release/fuzz $(FUZZ)/inputs/$$target \
			$$([ $$target != imports ] || echo $(if $(FOB_CORPUS),$(FOB_CORPUS)/imports $(FOB_CORPUS)/user-files)) -artifact_prefix=$(FUZZ)/$$target- \
			-max_total_time=$(SECONDS) -max_len=8192 -timeout=10 -verbosity=0 -print_final_stats=1; \
		ls $(FUZZ)/inputs/$$target | grep -qE '^[0-9a-f]{40}$$' || { echo "No input reached new code, so coverage is not being measured."; exit 1; }; \
	done

# Counts the lines that the tests and their programs run. The programs count straight into a file, because many are killed.
COVERAGE := .build/coverage
# Debian's LLVM cannot read the profiles of Swift's.
TOOLCHAIN = $(dir $(realpath $(shell command -v swift)))
COVERAGE_FLAGS := --scratch-path $(COVERAGE) -Xswiftc -profile-generate -Xswiftc -profile-coverage-mapping \
	-Xswiftc -Xllvm -Xswiftc -runtime-counter-relocation
coverage: $(PEERS)/ready extension sample
	rm -rf $(COVERAGE)/profiles
	LLVM_PROFILE_FILE=$(CURDIR)/$(COVERAGE)/profiles/%4m%c.profraw $(TEST) $(COVERAGE_FLAGS)
	$(TOOLCHAIN)/llvm-profdata merge --failure-mode=all --output $(COVERAGE)/merged $(COVERAGE)/profiles
	$(TOOLCHAIN)/llvm-cov export -summary-only -instr-profile $(COVERAGE)/merged $(COVERAGE)/debug/FobPackageTests.xctest | /usr/bin/python3 -B scripts/coverage.py

package: tree
	@$(NEED) package
	rm -rf .build/packages && mkdir -p .build/packages
	scripts/package.sh $(TREE) .build/packages

check-install:
	@$(NEED) build test
	scripts/check-install.sh

check-packages: package
	$(foreach suite,$(or $(ONLY),$(SUITES)),scripts/check-packages.sh .build/packages $(suite) &&) true

# One desktop: make check-desktops ONLY=trixie-gnome
check-desktops: package
	@$(NEED) desktops
	Tests/Scenarios/Desktops/check.sh .build/packages .build/desktops $(ONLY)

# On one release of Debian: make check-fresh ONLY=trixie
check-fresh:
	@$(NEED) package
	$(foreach suite,$(or $(ONLY),$(SUITES)),scripts/check-fresh.sh $(suite) &&) true

# Screenshots of every screen of the app in every style.
screenshots: build
	@$(NEED) use test
	/usr/bin/python3 -B Tests/Scenarios/Window/screenshots.py $(PROGRAMS)/fob .build/screenshots $(ONLY)

tree: build
	@scripts/assemble.sh $(PROGRAMS) $(BROWSER_FILES) $(TREE)

install: tree
	@DESTDIR="$(DESTDIR)" $(TREE)/install "$(PREFIX)"

uninstall:
	@DESTDIR="$(DESTDIR)" packaging/install --remove "$(PREFIX)"

clean:
	rm -rf .build Examples/*/.build
