# The JSON Schema of scenes, which is derived from the parser.

SCHEMA := configs/scene.schema.json
PROBE_OBJECTS := $(call objects_of,tests/schema/probe.c)

# Debian's own, because a python3 earlier on PATH may lack its modules.
PYTHON ?= /usr/bin/python3

$(BUILD)/schema-probe: $(PROBE_OBJECTS) $(BUILD)/libhawser.a
	$(call link,$(SERVER_LIBS) -Xlinker --wrap=hw_read_map -Xlinker --wrap=hw_read_word)
-include $(PROBE_OBJECTS:.o=.d)

$(BUILD)/scene.schema.json: $(BUILD)/schema-probe $(SCHEMA) $(wildcard tests/schema/*.py)
	$(quiet)$(PYTHON) -B tests/schema/derive.py $< $(SCHEMA) > $@

.PHONY: schema test-schema schema-matches
schema:
	@.ci/packages install build schema
	@$(MAKE) $(PARALLEL) $(BUILD)/scene.schema.json
	$(quiet)cp $(BUILD)/scene.schema.json $(SCHEMA)

test-schema:
	@.ci/packages install build schema
	@$(MAKE) $(PARALLEL) schema-matches

schema-matches: $(BUILD)/scene.schema.json $(BUILD)/hawser
	@diff $(SCHEMA) $< || { echo "The keys of scenes changed. Run: make schema" >&2; false; }
	$(quiet)$(PYTHON) -B tests/schema/agree.py $(BUILD)/hawser $(SCHEMA) $(SCENES)
