# Builds and installs the C library: make install PREFIX=$HOME/.local
# docs/c.md says what each variable does.
PREFIX ?= /usr/local
export PREFIX LIBDIR DESTDIR SMALL RUST_TARGET CARGO

.PHONY: library install

library install:
	@sh ur-ffi/install/run $@
