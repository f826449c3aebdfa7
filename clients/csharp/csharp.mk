# The C# binding. Its structs and most of its methods are written from the C headers at each build.

CSHARP := $(BUILD)/csharp
DOTNET := clients/csharp/dotnet $(BUILD)/dotnet
CSHARP_SETTINGS := clients/csharp/Directory.Build.props clients/csharp/style.globalconfig

# A list of projects' files that starts with the project itself.
project_in = $(wildcard $(1)/*.csproj $(1)/*.cs) $(CSHARP_SETTINGS)
define dotnet_build
	$(quiet)$(DOTNET) build $< --verbosity quiet --disable-build-servers -consoleLoggerParameters:NoSummary \
	  -p:HawserBuild=$(abspath $(CSHARP))
	@touch $@
endef

$(CSHARP)/Generator/Generator.dll: $(call project_in,clients/csharp/Generator)
	$(dotnet_build)

$(CSHARP)/generated/Headers.cs $(CSHARP)/generated/layout.c &: $(CSHARP)/Generator/Generator.dll \
  $(PUBLIC_HEADERS)
	$(quiet)$(DOTNET) $< $(CSHARP)/generated $(PUBLIC_HEADERS)

$(CSHARP)/Hawser/Hawser.dll: $(call project_in,clients/csharp/Hawser) $(CSHARP)/generated/Headers.cs
	$(dotnet_build)

$(CSHARP)/manual/ManualTests.cs: docs/csharp.md tests/docs/csharp.awk
	@mkdir -p $(@D)
	$(quiet)awk -f tests/docs/csharp.awk $< > $@

$(CSHARP)/Tests/Tests.dll: $(call project_in,tests/csharp) $(CSHARP)/Hawser/Hawser.dll \
  $(CSHARP)/manual/ManualTests.cs
	$(dotnet_build)

$(CSHARP)/layout.txt: $(CSHARP)/generated/layout.c
	$(quiet)$(CC) -std=c11 $(INCLUDES) $< -o $(@:.txt=)
	$(quiet)$(@:.txt=) > $@

.PHONY: csharp test-csharp csharp-tests
csharp:
	@.ci/packages install build
	@$(MAKE) $(PARALLEL) libraries $(CSHARP)/Hawser/Hawser.dll
	@echo "Built $(CSHARP)/Hawser/Hawser.dll, which loads the libraries in $(BUILD)/lib"

test-csharp:
	@.ci/packages install build
	@$(MAKE) $(PARALLEL) csharp-tests

csharp-tests: $(CSHARP)/Tests/Tests.dll $(CSHARP)/layout.txt $(BUILD)/hawser $(LIBRARIES)
	$(quiet)LD_LIBRARY_PATH=$(abspath $(BUILD))/lib $(DOTNET) $< $(BUILD)
