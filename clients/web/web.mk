# The viewer, and the table that puts it into the program.
#
# `make viewer` installs its npm packages, and then builds everything with it. It lives inside
# $(BUILD)/hawser, so there are no files to install: whatever ships that program runs `make viewer`
# first, and may check $(HAS_VIEWER). Until then, a page that says so stands in for it.

WEB := clients/web
NODE_BIN := $(WEB)/node_modules/.bin
WEB_INSTALLED := $(WEB)/node_modules/.installed
WEB_MESSAGES := $(WEB)/src/generated/.made
WEB_SOURCES := $(shell find $(WEB)/src $(WEB)/viewer -type f -not -path '*/generated/*')

# Builds in other folders, as for the sanitizers, share one viewer.
ifndef WEB_BUILD
export WEB_BUILD := $(BUILD)/web
endif

HAS_VIEWER := $(and $(wildcard $(WEB_INSTALLED)),$(shell command -v node))
VIEWER_TABLE := $(WEB_BUILD)/$(if $(HAS_VIEWER),viewer,absent).c
VIEWER_OBJECT := $(BUILD)/generated/viewer_files.o

.PHONY: viewer web-packages web-messages FORCE
viewer: web-packages
	@.ci/packages install build
	@$(MAKE) $(PARALLEL) all

web-packages:
	@.ci/packages install build web
	@cmp -s $(WEB)/package-lock.json $(WEB_INSTALLED) || { \
	  echo "Installing with npm, into $(WEB)/node_modules" >&2 && \
	  (cd $(WEB) && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error) && \
	  cp $(WEB)/package-lock.json $(WEB_INSTALLED); }

web-messages: web-packages
	@$(MAKE) --no-print-directory $(WEB_MESSAGES)

$(WEB_MESSAGES): $(addprefix proto/,command.proto console.proto packet.proto session.proto shown.proto) $(WEB_INSTALLED)
	@mkdir -p $(@D)
	$(quiet)protoc -I proto --plugin=$(NODE_BIN)/protoc-gen-es --es_out=$(@D) \
	  --es_opt=target=ts,import_extension=js $(notdir $(filter %.proto,$^))
	@touch $@

$(WEB_BUILD)/viewer.c: $(WEB_SOURCES) $(WEB_MESSAGES) $(WEB)/embed
	@rm -rf $(@:.c=)
	$(quiet)$(NODE_BIN)/esbuild viewer=$(WEB)/viewer/main.ts viewer=$(WEB)/viewer/style/all.css \
	  --bundle --minify --format=esm --target=es2022 --log-level=warning --outdir=$(@:.c=) \
	  --banner:js='/* Includes three.js (MIT) and protobuf-es (Apache-2.0 and BSD-3-Clause). */'
	@cp $(WEB)/viewer/index.html $(WEB)/viewer/*.svg $(@:.c=)
	$(quiet)$(WEB)/embed $(@:.c=) >$@

$(WEB_BUILD)/absent.c: $(WEB)/absent/index.html $(WEB)/embed
	@mkdir -p $(@D)
	@echo "Building without the browser viewer; \`make viewer\` adds it." >&2
	$(quiet)$(WEB)/embed $(<D) >$@

# Either table may be the older one, so the choice between them goes by content.
$(VIEWER_OBJECT:.o=.c): $(VIEWER_TABLE) FORCE
	@mkdir -p $(@D)
	@cmp -s $< $@ || cp $< $@

# The client alone, for `npm install FILE`.
.PHONY: web-package
web-package: web-messages
	@mkdir -p $(BUILD)
	$(quiet)cd $(WEB) && npm pack --loglevel=error --pack-destination $(abspath $(BUILD))
