# The TypeScript client and the viewer, against real servers and in headless Chromium.

WEB_TEST_BUILD := $(BUILD)/web-tests
WEB_TESTS := $(wildcard tests/web/*.test.ts)
WITH_NODE := NODE_PATH=$(WEB)/node_modules HAWSER=$(BUILD)/hawser

$(WEB_TEST_BUILD)/%.cjs: tests/web/%.ts $(wildcard tests/web/*/*.ts) $(WEB_SOURCES) $(WEB_MESSAGES)
	$(quiet)$(WITH_NODE) $(NODE_BIN)/esbuild $< --bundle --platform=node --log-level=warning \
	  --external:playwright-core --external:ws --alias:@hawser/client=./$(WEB)/src/index.ts \
	  --tsconfig=$(WEB)/tsconfig.json --sourcemap=inline --outfile=$@

.PHONY: test-web bench-web screenshots web-tests-run web-bench-run screenshots-run
test-web: web-packages
	@.ci/packages install browser
	@$(MAKE) $(PARALLEL) web-tests-run
web-tests-run: all $(WEB_TESTS:tests/web/%.ts=$(WEB_TEST_BUILD)/%.cjs)
	$(quiet)tests/docs/typescript
	$(WITH_NODE) node --enable-source-maps --test --test-concurrency=2 --test-reporter=spec $(filter %.cjs,$^)

bench-web: web-packages
	@$(MAKE) $(PARALLEL) web-bench-run
web-bench-run: all $(WEB_TEST_BUILD)/bench.cjs
	$(quiet)$(WITH_NODE) node $(filter %.cjs,$^)

SCENES ?= $(wildcard configs/scenes/*.yaml)
screenshots: web-packages
	@.ci/packages install browser
	@$(MAKE) $(PARALLEL) screenshots-run
screenshots-run: all $(WEB_TEST_BUILD)/screenshots.cjs
	$(quiet)$(WITH_NODE) node $(filter %.cjs,$^) $(BUILD)/screenshots $(SCENES)

.PHONY: lint-web format-web
lint-web: web-messages
	$(quiet)$(NODE_BIN)/prettier --config $(WEB)/.prettierrc.json --log-level warn --check $(WEB_FORMATTED)
	$(quiet)$(NODE_BIN)/tsc -p $(WEB)
	$(quiet)$(NODE_BIN)/eslint --config $(WEB)/eslint.config.js $(WEB)/src $(WEB)/viewer tests/web

WEB_FORMATTED = $(filter %.ts %.css %.html,$(WEB_SOURCES)) $(shell find tests/web -name '*.ts')
format-web: web-packages
	$(quiet)$(NODE_BIN)/prettier --config $(WEB)/.prettierrc.json --log-level warn --write $(WEB_FORMATTED)
