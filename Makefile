PREFIX ?= /usr/local
SWIFT_FLAGS ?= -Xswiftc -warnings-as-errors

# Some shells leave the tilde of PREFIX=~/.local as it is.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
ROOT := $(DESTDIR)$(PREFIX)
RELEASE := .build/release
# Debug information takes time to make, and `make install` would strip it.
RELEASE_FLAGS := --configuration release --static-swift-stdlib -Xlinker --gc-sections -debug-info-format none
SIBLINGS := fob-transfer fob-scan fob-agent fob-keyring fob-icon fob-camera fob-launch fob-passkey fob-browse fob-auth0 fob-extension fob-app
# Installed as they are, but for the prefix.
SHARED := $(shell cd packaging && find share -type f)
BROWSER_FILES := .build/browser
VENV := .build/venv
PEERS := .build/peers
SWIFT_SOURCES := Package.swift Sources Tests Benchmarks Fuzz $(shell find Examples -name .build -prune -o -name '*.swift' -print)
NEED := scripts/install-packages.sh

.PHONY: sample build extension demo test lint format bench screenshots fuzz coverage api-check package check-install check-packages check-fresh install uninstall clean

# The Swift runtime is linked in, so the result runs without the toolchain, and starts sooner.
build: extension
	swift build $(RELEASE_FLAGS)

# A folder for Chromium, and the same zipped for Firefox.
extension:
	@$(NEED) build
	@rm -rf $(BROWSER_FILES) && mkdir -p $(BROWSER_FILES)/extension
	@cp extension/* Sources/Features/FobPasskeys/Page/page.js $(BROWSER_FILES)/extension
	@zip --quiet --junk-paths -X $(BROWSER_FILES)/fob.xpi $(BROWSER_FILES)/extension/*

demo:
	@$(NEED) build use
	@$(MAKE) --no-print-directory build
	@$(RELEASE)/fob demo

# One module or test: make test ONLY=FobVaultTests. No test may find your own security keys.
TEST = PCSCLITE_CSOCK_NAME=/nonexistent swift test $(SWIFT_FLAGS) $(if $(ONLY),--filter '$(ONLY)')
test: $(PEERS)/ready extension $(if $(filter-out FobCommand%,$(ONLY)),,sample)
	@$(NEED) build use test
	$(TEST)

# Another package's app, which the tests drive.
sample:
	@$(NEED) build
	swift build $(SWIFT_FLAGS) --package-path Examples/mfa-app

# Debian's own Python modules show through, for the desktop and the card readers.
$(PEERS)/ready: Tests/requirements.txt
	@$(NEED) test
	/usr/bin/python3 -m venv --system-site-packages $(PEERS)
	$(PEERS)/bin/pip install --quiet --no-warn-conflicts --requirement $<
	touch $@

lint: $(VENV)/ready
	swift format lint --strict --parallel --recursive $(SWIFT_SOURCES)
	shellcheck --external-sources .ci/run scripts/*.sh
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --max-warnings 0 Sources Tests extension
	$(foreach script,$(shell find Sources extension -name '*.js'),tsc --allowJs --checkJs --noEmit --strict --target es2020 --skipLibCheck $(script) &&) true

format: $(VENV)/ready
	swift format --in-place --parallel --recursive $(SWIFT_SOURCES)
	$(VENV)/bin/ruff format

$(VENV)/ready: scripts/lint-requirements.txt packages.txt
	@$(NEED) lint
	/usr/bin/python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --requirement $<
	touch $@

# One benchmark: make bench ONLY=listing
bench: build
	@$(NEED) bench
	/usr/bin/python3 -B Benchmarks/run.py $(RELEASE)/fob $(ONLY)

# Each parser for so many seconds, under the address sanitiser. One of them: make fuzz ONLY=imports SECONDS=600
SECONDS ?= 30
FUZZ := .build/fuzz
fuzz:
	@$(NEED) build test
	/usr/bin/python3 -B Tests/Peers/write_samples.py $(FUZZ)/inputs/imports
	FOB_FUZZ=1 swift build --scratch-path $(FUZZ) --configuration release -Xswiftc -enable-testing \
		--sanitize=fuzzer -Xswiftc -sanitize=fuzzer,address --product fuzz
	@set -e; for target in $(or $(ONLY),$$(ASAN_OPTIONS=detect_leaks=0 $(FUZZ)/release/fuzz)); do \
		echo "$$target"; \
		FOB_FUZZ=$$target PATH=/nonexistent SWIFT_BACKTRACE=enable=no ASAN_OPTIONS=detect_leaks=0 $(FUZZ)/release/fuzz $(FUZZ)/inputs/$$target \
			$$([ $$target != imports ] || echo $(if $(FOB_CORPUS),$(FOB_CORPUS)/imports)) -artifact_prefix=$(FUZZ)/$$target- \
			-max_total_time=$(SECONDS) -max_len=8192 -timeout=10 -verbosity=0 -print_final_stats=1; \
		ls $(FUZZ)/inputs/$$target | grep -qE '^[0-9a-f]{40}$$' || { echo "No input reached new code, so coverage is not being measured."; exit 1; }; \
	done

# Of the tests themselves, and of the programs that they run. Those count straight into a file, since many are killed.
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

# Whether a program that was written against a commit still builds: make api-check BASE=COMMIT
api-check:
	swift package diagnose-api-breaking-changes $(or $(BASE),$(error Name a commit with BASE=))

package:
	@$(NEED) package
	rm -rf .build/stage .build/packages && mkdir -p .build/packages
	@$(MAKE) --no-print-directory install DESTDIR=$(CURDIR)/.build/stage PREFIX=/usr
	scripts/package.sh .build/stage .build/packages

check-install:
	@$(NEED) build test
	scripts/check-install.sh

check-packages: package
	scripts/check-packages.sh .build/packages

check-fresh:
	@$(NEED) package
	scripts/check-fresh.sh

# Every screen of the app in every look, to be looked at.
screenshots: build
	@$(NEED) use test
	mkdir -p .build/screenshots
	$(foreach look,light dark narrow large contrast,/usr/bin/python3 -B Tests/Window/screenshots.py $(RELEASE)/fob .build/screenshots $(look) &&) true

# What is installed beside the programs: each place, and the arguments that make fob print its contents.
GENERATED := \
	share/man/man1/fob.1:manual \
	share/bash-completion/completions/fob:completions,bash \
	share/zsh/site-functions/_fob:completions,zsh \
	share/fish/vendor_completions.d/fob.fish:completions,fish

# Tells the desktop which links go where. A staged install leaves that to its package manager.
APPLICATIONS := "$(ROOT)/share/applications"
REGISTER_LINKS := $(if $(DESTDIR),true,if command -v update-desktop-database >/dev/null && [ -d $(APPLICATIONS) ]; then \
	update-desktop-database $(APPLICATIONS) && { grep -q = $(APPLICATIONS)/mimeinfo.cache || rm $(APPLICATIONS)/mimeinfo.cache; }; fi)

install: build
	install -D --strip $(RELEASE)/fob "$(ROOT)/bin/fob"
	install -D --strip --target-directory "$(ROOT)/libexec/fob" $(addprefix $(RELEASE)/,$(SIBLINGS))
	install -D -m 644 --target-directory "$(ROOT)/share/fob/extension" $(BROWSER_FILES)/extension/*
	install -m 644 $(BROWSER_FILES)/fob.xpi "$(ROOT)/share/fob"
	install -D --target-directory "$(ROOT)/share/doc/fob/tools" tools/read_vault.py
	install -D -m 644 --target-directory "$(ROOT)/share/doc/fob/docs" docs/*.md
	install -D -m 644 --target-directory "$(ROOT)/share/doc/fob/docs/pictures" docs/pictures/*
	install -m 644 --target-directory "$(ROOT)/share/doc/fob" README.md LICENSE
	@set -e; for file in $(SHARED); do \
		sed 's|@PREFIX@|$(if $(filter /%,$(firstword $(PREFIX))),,$(CURDIR)/)$(PREFIX)|' "packaging/$$file" | \
			install -D -m 644 /dev/stdin "$(ROOT)/$$file"; \
	done
	@set -e; for item in $(GENERATED); do \
		$(RELEASE)/fob $$(echo "$${item#*:}" | tr , ' ') >$(RELEASE)/generated; \
		install -D -m 644 $(RELEASE)/generated "$(ROOT)/$${item%:*}"; \
	done; rm $(RELEASE)/generated
	@$(REGISTER_LINKS)

# The vault and its backups stay.
uninstall:
	rm -rf "$(ROOT)/bin/fob" "$(ROOT)/libexec/fob" "$(ROOT)/share/fob" "$(ROOT)/share/doc/fob" $(SHARED:%="$(ROOT)/%")
	@for item in $(GENERATED); do rm -f "$(ROOT)/$${item%:*}"; done
	@$(REGISTER_LINKS)

clean:
	rm -rf .build Examples/*/.build
