# What is shipped, tried as its users would.

.PHONY: test-shipped test-package test-deb test-clone

# All four at once, because each has long steps that use one core. What they share is built first.
test-shipped: web-packages
	@.ci/packages install build deb package schema device
	@$(MAKE) $(PARALLEL) shipped $(BUILD)/libhawser-world.a
	@$(MAKE) $(PARALLEL) --keep-going --output-sync=target test-csharp test-clone test-device \
	  test-deb test-schema

test-package:
	@.ci/packages install build deb package
	@$(MAKE) $(PARALLEL) --output-sync=target test-clone test-deb

test-deb: deb
	$(quiet)tests/package/from-deb $(BUILD)/hawser_$(VERSION)_$$(dpkg --print-architecture).deb

test-clone:
	+$(quiet)tests/package/from-clone
